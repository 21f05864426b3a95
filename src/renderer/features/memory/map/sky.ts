import {
  type Camera,
  cameraBetween,
  panned,
  pointBetween,
  toScreen,
  wholeSky,
  zoomed,
} from '../../../../core/sky/camera.ts'
import type { Box, Size } from '../../../../core/sky/labels.ts'
import type { Point } from '../../../../core/sky/layout.ts'
import { isMotionReduced } from '../../../stores/preferences.ts'
import { type Frame, paintEdges, paintOrbits, paintStars, radiusOnScreen } from './paint.ts'
import type { Scene, SceneStar } from './scene.ts'
import { penOf, Sprites } from './sprites.ts'

/** With more edges, their layer is stretched while the sky moves, and painted again when it rests. */
const LIVE_EDGES = 900
const DURATIONS = { camera: 450, glide: 600, ripple: 1400 }
const REST_MS = 140
const REACH = 9
const READING_ZOOM = 1.25
const EMPTY: Scene = { stars: [], byId: new Map(), edges: [], orbits: [], rim: 1 }

type Motion = keyof typeof DURATIONS

/** Draws a scene on two canvases, and only when something has changed. */
export class Sky {
  readonly #lower: HTMLCanvasElement
  readonly #upper: HTMLCanvasElement
  readonly #resizes = new ResizeObserver(() => this.#resize())
  readonly #themes = new MutationObserver(() => this.#restyle())
  readonly #motions = new Map<Motion, { start: number; step: (share: number) => void }>()
  #sprites: Sprites
  #scene = EMPTY
  #view: Size = { width: 1, height: 1 }
  /** Null shows the whole sky, whatever its size and the window's. */
  #camera: Camera | null = null
  /** What the lower canvas was painted for. */
  #painted: { camera: Camera; current: boolean } | null = null
  #marks: { open?: string | null; hovered?: string | null } = {}
  #ripples = { ids: [] as string[], share: 1 }
  #frameRequest = 0
  #restTimer: ReturnType<typeof setTimeout> | undefined

  constructor(lower: HTMLCanvasElement, upper: HTMLCanvasElement) {
    this.#lower = lower
    this.#upper = upper
    this.#sprites = new Sprites(upper)
    this.#view = { width: upper.clientWidth, height: upper.clientHeight }
    this.#resizes.observe(upper)
    this.#themes.observe(document.documentElement, { attributeFilter: ['data-theme'] })
    document.fonts.addEventListener('loadingdone', this.#restyle)
  }

  dispose(): void {
    this.#resizes.disconnect()
    this.#themes.disconnect()
    document.fonts.removeEventListener('loadingdone', this.#restyle)
    cancelAnimationFrame(this.#frameRequest)
    clearTimeout(this.#restTimer)
  }

  show(scene: Scene): void {
    const before = this.#scene.byId
    this.#scene = scene
    if (this.#painted) this.#painted.current = false
    const moved = scene.stars.flatMap((star) => {
      const { x, y } = before.get(star.id) ?? star
      return x === star.home.x && y === star.home.y ? [] : [{ star, from: { x, y } }]
    })
    this.#motions.delete('glide')
    if (moved.length > 0) {
      this.#animate('glide', (share) => {
        for (const { star, from } of moved)
          Object.assign(star, share < 1 ? pointBetween(from, star.home, share) : star.home)
        if (this.#painted) this.#painted.current = false
      })
    }
    const ids = scene.stars.filter(({ id, reads }) => reads > (before.get(id)?.reads ?? reads)).map(({ id }) => id)
    if (ids.length > 0) this.#animate('ripple', (share) => (this.#ripples = { ids, share }))
    this.#invalidate()
  }

  mark(kind: 'open' | 'hovered', id: string | null): void {
    if (this.#marks[kind] === id) return
    this.#marks[kind] = id
    this.#invalidate()
  }

  starAt(point: Point): SceneStar | undefined {
    const { camera } = this.#frame
    let nearest: { star?: SceneStar; gap: number } = { gap: REACH }
    for (const star of this.#scene.stars) {
      const { x, y } = toScreen(star, camera, this.#view)
      const gap =
        Math.hypot(x - point.x, y - point.y) - radiusOnScreen(star.look, camera) + (star.faded ? REACH / 2 : 0)
      if (gap < nearest.gap) nearest = { star, gap }
    }
    return nearest.star
  }

  pan(by: Point): void {
    this.#jump(panned(this.#frame.camera, by, this.#scene.rim))
  }

  /** Around a point at once, as a wheel does; or else smoothly, around the middle. */
  zoom(factor: number, around?: Point): void {
    const { camera, view } = this.#frame
    const next = zoomed(camera, factor, around ?? { x: view.width / 2, y: view.height / 2 }, view, this.#scene.rim)
    if (around) this.#jump(next)
    else this.#fly(next)
  }

  showAll(): void {
    this.#fly(null)
  }

  flyTo({ home }: SceneStar): void {
    this.#fly({ ...home, zoom: Math.max(READING_ZOOM, this.#frame.camera.zoom) })
  }

  get #frame(): Frame {
    const camera = this.#camera ?? wholeSky(this.#scene.rim, this.#view)
    return { scene: this.#scene, camera, view: this.#view, sprites: this.#sprites }
  }

  #jump(camera: Camera): void {
    this.#motions.delete('camera')
    this.#camera = camera
    this.#invalidate()
  }

  #fly(to: Camera | null): void {
    const from = this.#frame.camera
    this.#animate('camera', (share) => {
      this.#camera = share < 1 ? cameraBetween(from, to ?? wholeSky(this.#scene.rim, this.#view), share) : to
    })
  }

  #animate(motion: Motion, step: (share: number) => void): void {
    if (isMotionReduced()) step(1)
    else this.#motions.set(motion, { start: performance.now(), step })
    this.#invalidate()
  }

  #resize(): void {
    this.#view = { width: this.#upper.clientWidth, height: this.#upper.clientHeight }
    for (const canvas of [this.#lower, this.#upper]) {
      canvas.width = Math.round(this.#view.width * devicePixelRatio)
      canvas.height = Math.round(this.#view.height * devicePixelRatio)
    }
    if (this.#sprites.ratio !== devicePixelRatio) this.#sprites = new Sprites(this.#upper)
    this.#painted = null
    // Sizing has blanked the canvases, and waiting for the next frame would flash.
    this.#draw()
  }

  readonly #restyle = (): void => {
    this.#sprites = new Sprites(this.#upper)
    this.#painted = null
    this.#invalidate()
  }

  #invalidate(): void {
    this.#frameRequest ||= requestAnimationFrame(() => {
      this.#frameRequest = 0
      // A move to another screen changes the pixel ratio, and no size.
      if (this.#sprites.ratio === devicePixelRatio) this.#draw()
      else this.#resize()
    })
  }

  #covers(): Box[] {
    const origin = this.#upper.getBoundingClientRect()
    return [...document.querySelectorAll('[data-covers-sky]')].map((cover) => {
      const { x, y, width, height } = cover.getBoundingClientRect()
      return { x: x - origin.x, y: y - origin.y, width, height }
    })
  }

  #paintLower(): void {
    const frame = this.#frame
    paintEdges(penOf(this.#lower), frame)
    paintOrbits(penOf(this.#lower), frame)
    this.#lower.style.transform = ''
    this.#painted = { camera: frame.camera, current: true }
  }

  #drawLower({ camera, scene }: Frame): void {
    const old = this.#painted?.camera
    const still = old?.x === camera.x && old.y === camera.y && old.zoom === camera.zoom
    if (still && this.#painted?.current) return
    clearTimeout(this.#restTimer)
    const resting = still && !this.#motions.has('glide')
    if (!old || resting || scene.edges.length <= LIVE_EDGES) this.#paintLower()
    else {
      const [x, y] = [(old.x - camera.x) * camera.zoom, (old.y - camera.y) * camera.zoom]
      this.#lower.style.transform = `translate(${x}px, ${y}px) scale(${camera.zoom / old.zoom})`
      this.#restTimer = setTimeout(() => this.#paintLower(), REST_MS)
    }
  }

  #draw(): void {
    for (const [motion, { start, step }] of this.#motions) {
      const share = Math.min(1, (performance.now() - start) / DURATIONS[motion])
      step(1 - (1 - share) ** 3)
      if (share === 1) this.#motions.delete(motion)
    }
    const frame = this.#frame
    const starsOf = (ids: (string | null | undefined)[]): SceneStar[] =>
      ids.flatMap((id) => frame.scene.byId.get(id ?? '') ?? [])
    paintStars(penOf(this.#upper), frame, {
      marked: starsOf([this.#marks.open, this.#marks.hovered]),
      ripples: { stars: starsOf(this.#ripples.ids), share: this.#ripples.share },
      covers: this.#covers(),
    })
    this.#drawLower(frame)
    if (this.#motions.size > 0) this.#invalidate()
  }
}
