import type { Size } from '../../../../core/sky/labels.ts'
import { oneLine } from '../../../../core/text.ts'
import type { Look } from './scene.ts'

export type Pen = CanvasRenderingContext2D
export type LabelStyle = 'plain' | 'strong' | 'caption'

const TURN = 2 * Math.PI
const GLOW = 3.6
const LABEL = { height: 17, padding: 4, widest: 172, mostKept: 1500 }
const LABEL_STYLES: Record<LabelStyle, { font: string; colour: string }> = {
  plain: { font: '450 11px', colour: 'var(--text-secondary)' },
  strong: { font: '600 12px', colour: 'var(--text)' },
  caption: { font: '600 10px', colour: 'var(--text-muted)' },
}

export const penOf = (canvas: HTMLCanvasElement): Pen => canvas.getContext('2d') as Pen

export function circle(pen: Pen, x: number, y: number, radius: number): void {
  pen.beginPath()
  pen.arc(x, y, radius, 0, TURN)
}

function remember<Value>(cache: Map<string, Value>, key: string, make: () => Value): Value {
  const value = cache.get(key) ?? make()
  cache.set(key, value)
  return value
}

/** Stars and labels, each painted once and then only copied. A new theme or pixel ratio needs a new set. */
export class Sprites {
  readonly ratio = devicePixelRatio
  readonly dark = document.documentElement.dataset.theme === 'dark'
  readonly #probe: HTMLElement
  readonly #font: string
  readonly #ruler = penOf(document.createElement('canvas'))
  readonly #colours = new Map<string, string>()
  readonly #stars = new Map<string, HTMLCanvasElement>()
  readonly #labels = new Map<string, HTMLCanvasElement>()
  readonly #fitted = new Map<string, Size & { text: string }>()

  constructor(probe: HTMLElement) {
    this.#probe = probe
    this.#font = getComputedStyle(probe).fontFamily
  }

  /** A canvas knows neither variables nor `light-dark()`, so the style engine works the colour out. */
  colour(css: string): string {
    return remember(this.#colours, css, () => {
      this.#probe.style.color = css
      return getComputedStyle(this.#probe).color
    })
  }

  #blank(width: number, height: number): Pen {
    const size = { width: Math.ceil(width * this.ratio), height: Math.ceil(height * this.ratio) }
    const pen = penOf(Object.assign(document.createElement('canvas'), size))
    pen.scale(this.ratio, this.ratio)
    return pen
  }

  star({ colour, kind }: Look, exactRadius: number): HTMLCanvasElement {
    const radius = Math.round(exactRadius * 4) / 4
    return remember(this.#stars, `${colour} ${kind} ${radius}`, () => {
      const reach = Math.ceil(kind === 'glowing' ? radius * GLOW : radius + 1)
      const pen = this.#blank(2 * reach, 2 * reach)
      pen.translate(reach, reach)
      pen.fillStyle = pen.strokeStyle = this.colour(colour)
      if (kind === 'glowing') this.#glow(pen, colour, radius)
      circle(pen, 0, 0, radius)
      pen.lineWidth = 1.5
      if (kind === 'missing') pen.stroke()
      else pen.fill()
      if (kind === 'glowing' && this.dark) {
        pen.fillStyle = 'rgb(255 255 255 / 70%)'
        circle(pen, 0, 0, radius * 0.45)
        pen.fill()
      }
      return pen.canvas
    })
  }

  #glow(pen: Pen, colour: string, radius: number): void {
    const glow = pen.createRadialGradient(0, 0, radius / 2, 0, 0, radius * GLOW)
    const strength = this.dark ? 50 : 30
    for (const share of [0, 0.25, 0.5, 0.75, 1]) {
      glow.addColorStop(
        share,
        this.colour(`color-mix(in srgb, ${colour} ${strength * (1 - share) ** 2.5}%, transparent)`),
      )
    }
    pen.save()
    pen.fillStyle = glow
    circle(pen, 0, 0, radius * GLOW)
    pen.fill()
    pen.restore()
  }

  /** The text as it fits a label, and that label's size. */
  fit(title: string, style: LabelStyle): Size & { text: string } {
    return remember(this.#fitted, `${style} ${title}`, () => {
      this.#ruler.font = `${LABEL_STYLES[style].font} ${this.#font}`
      const widthOf = (text: string): number => this.#ruler.measureText(text).width
      const whole = oneLine(title)
      const letters = [...whole]
      const kept = Math.floor((letters.length * LABEL.widest) / widthOf(whole))
      const text =
        kept < letters.length
          ? `${letters
              .slice(0, kept - 1)
              .join('')
              .trimEnd()}…`
          : whole
      return { text, width: Math.ceil(widthOf(text)) + 2 * LABEL.padding, height: LABEL.height }
    })
  }

  label(title: string, style: LabelStyle): HTMLCanvasElement {
    if (this.#labels.size > LABEL.mostKept) this.#labels.clear()
    return remember(this.#labels, `${style} ${title}`, () => {
      const { text, width, height } = this.fit(title, style)
      const pen = this.#blank(width, height)
      pen.fillStyle = this.colour(`color-mix(in srgb, var(--bg-view) ${style === 'plain' ? 72 : 92}%, transparent)`)
      pen.roundRect(0, 0, width, height, 5)
      pen.fill()
      pen.font = `${LABEL_STYLES[style].font} ${this.#font}`
      pen.fillStyle = this.colour(LABEL_STYLES[style].colour)
      pen.fillText(text, LABEL.padding, 12.5)
      return pen.canvas
    })
  }
}
