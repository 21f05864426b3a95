import type { LiveEvent } from '../../api/events.ts'
import { Aliases } from '../../core/anonymous/aliases.ts'
import type { MemoryDetail } from '../../core/memory/model.ts'
import { describeProblem, Problem } from '../../core/problem.ts'
import { EVENTS, OPERATIONS, VOCABULARY } from './allowed.ts'

const TIME = /^\d{4}-\d\d-\d\d(?:T\d\d:\d\d(?::\d\d(?:\.\d{3})?)?Z)?$/

/** Applies `change` to every text in plain data, the keys of objects included. */
function everyText(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return change(value)
  if (Array.isArray(value)) return value.map((item) => everyText(item, change))
  if (typeof value !== 'object' || value === null) return value
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [change(key), everyText(item, change)]))
}

/** A replaced body has no links at the old offsets, so they are written again at its end. */
function withLinksInBody(detail: MemoryDetail): MemoryDetail {
  let body = `${detail.body}\n\n`
  const links = detail.links.map((link) => {
    const start = body.length
    body += `[[${link.name}]] `
    return { ...link, label: link.name, start, end: body.length - 1 }
  })
  return { ...detail, body, links }
}

/** What `--anonymize` puts between the services and every interface. Numbers, times and the product's words pass. */
export class Mask {
  private readonly aliases = new Aliases()

  hide<Value>(value: Value): Value {
    return everyText(value, (text) => (VOCABULARY.has(text) || TIME.test(text) ? text : this.aliases.of(text))) as Value
  }

  /** Turns the stand-ins in a request back into what they stand for. */
  reveal<Value>(value: Value): Value {
    return everyText(value, (text) => this.aliases.originalOf(text)) as Value
  }

  hideEvent(event: LiveEvent): LiveEvent | undefined {
    return EVENTS.some((type) => type === event.type) ? this.hide(event) : undefined
  }

  /** Hides what comes of some work. A failure's own words may name anything, so only its kind is told. */
  async over<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    try {
      return this.hide(await work())
    } catch (error) {
      throw new Problem(describeProblem(error).code, 'That did not work, and --anonymize hides the details.')
    }
  }

  /** Runs an operation if it is one of those allowed. */
  async around<Result>(operation: string, run: () => Promise<Result>): Promise<Result> {
    if (!OPERATIONS.some((allowed) => allowed === operation)) {
      throw new Problem('refused', 'With --anonymize, Pulseboard only shows boards and memories.', {
        reason: 'anonymous',
      })
    }
    const hidden = await this.over(run)
    return operation === 'memory.show' ? (withLinksInBody(hidden as MemoryDetail) as Result) : hidden
  }
}
