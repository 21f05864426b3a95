import { afterEach } from 'vitest'
import { resultIn } from '../../../src/api/reply.ts'
import type { Mask } from '../../../src/services/anonymous/mask.ts'
import { LiveHub } from '../../../src/services/live/hub.ts'
import type { Scratch } from '../../helpers/scratch.ts'

const opened: LiveHub[] = []
afterEach(() => Promise.all(opened.splice(0).map((hub) => hub.close())))

/** A hub in this process, with the scratch folder as its home. */
export async function openHub(scratch: Scratch, mask?: Mask) {
  Object.assign(process.env, scratch.env)
  const hub = await LiveHub.open(mask)
  opened.push(hub)
  const events = []
  hub.subscribe((event) => events.push(event))
  const send = (operation: string, input = {}, project?: string) => hub.handle({ operation, input, project })
  const ask = async (...request: Parameters<typeof send>) => resultIn(await send(...request))
  return { hub, events, send, ask }
}
