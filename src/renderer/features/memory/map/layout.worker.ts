import { layOutSky, type SkyShape } from '../../../../core/sky/layout.ts'

addEventListener('message', ({ data }: MessageEvent<SkyShape>) => postMessage(layOutSky(data)))
