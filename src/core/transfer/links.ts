import type { LinkType } from '../board/model.ts'
import type { ForeignBoard, ForeignCard } from './foreign.ts'
import type { UnresolvedLink } from './report.ts'

export interface ResolvedLink {
  type: LinkType
  to: ForeignCard
}

export interface ResolvedLinks {
  sound: Map<ForeignCard, Map<string, ResolvedLink>>
  broken: Map<ForeignCard, UnresolvedLink[]>
}

function indexBy(cards: ForeignCard[], spell: (id: string) => string): (id: string) => ForeignCard | undefined {
  const index = new Map(cards.toReversed().map((card) => [spell(card.id), card]))
  return (id) => index.get(spell(id))
}

/** The links that close a loop, by one depth-first walk. It keeps its own stack, since chains can be thousands long. */
function loopClosers({ sound }: ResolvedLinks, type: LinkType): [ForeignCard, string][] {
  const closers: [ForeignCard, string][] = []
  const state = new Map<ForeignCard, 'open' | 'closed'>()
  const stack: [ForeignCard, Iterator<[string, ResolvedLink], undefined>][] = []
  const enter = (card: ForeignCard): void => {
    state.set(card, 'open')
    stack.push([card, (sound.get(card) ?? new Map()).entries()])
  }
  for (const start of sound.keys()) {
    if (!state.has(start)) enter(start)
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const [card, links] = top
      const [key = '', link] = links.next().value ?? []
      if (!link) {
        state.set(card, 'closed')
        stack.pop()
      } else if (link.type === type && state.get(link.to) === 'open') closers.push([card, key])
      else if (link.type === type && !state.has(link.to)) enter(link.to)
    }
  }
  return closers
}

/** Turns ids into cards under the board's rules: `related` on both ends, one parent, no loops. */
export function resolveLinks({ cards, looseId }: ForeignBoard): ResolvedLinks {
  const resolved: ResolvedLinks = { sound: new Map(), broken: new Map() }
  const finders = [(id: string) => id, (id: string) => id.toLowerCase(), ...(looseId ? [looseId] : [])].map((spell) =>
    indexBy(cards, spell),
  )
  const positions = new Map(cards.map((card, index) => [card, index]))
  const fail = (card: ForeignCard, type: LinkType, target: string, reason: string): void => {
    const broken = resolved.broken.get(card) ?? []
    broken.push({ path: card.path, id: card.id, type, target, reason })
    resolved.broken.set(card, broken)
  }
  const attach = (from: ForeignCard, type: LinkType, to: ForeignCard): void => {
    const links = resolved.sound.get(from) ?? new Map<string, ResolvedLink>()
    const key = type === 'parent' ? type : `${type}:${positions.get(to)}`
    if ((links.get(key)?.to ?? to) !== to) fail(from, type, to.id, 'a card has only one parent')
    else resolved.sound.set(from, links.set(key, { type, to }))
  }

  // What a card says of itself comes before what others say of it.
  for (const isReversed of [false, true]) {
    for (const card of cards) {
      for (const { type, target, reversed = false } of card.links ?? []) {
        if (reversed !== isReversed) continue
        const other = finders.map((find) => find(target)).find(Boolean)
        if (!other) fail(card, type, target, 'no imported card has this id')
        else if (other === card) fail(card, type, target, 'it leads to the card itself')
        else {
          if (!reversed || type === 'related') attach(card, type, other)
          if (reversed || type === 'related') attach(other, type, card)
        }
      }
    }
  }
  for (const type of ['parent', 'depends-on'] as const) {
    for (const [card, key] of loopClosers(resolved, type)) {
      const links = resolved.sound.get(card)
      fail(card, type, links?.get(key)?.to.id ?? '', 'it would close a loop')
      links?.delete(key)
    }
  }
  return resolved
}
