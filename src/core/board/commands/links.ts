import { Problem } from '../../problem.ts'
import type { Draft } from '../draft.ts'
import type { Card, LinkType } from '../model.ts'

const hasLink = (card: Card, type: LinkType, other: Card): boolean =>
  card.links.some((link) => link.type === type && link.id === other.id)

function reaches(draft: Draft, start: Card, type: LinkType, goal: Card): boolean {
  const reached = new Map([[start.id, start]])
  for (const card of reached.values()) {
    for (const link of card.links.filter((candidate) => candidate.type === type && !reached.has(candidate.id))) {
      const next = draft.linked(link)
      if (next) reached.set(next.id, next)
    }
  }
  return reached.has(goal.id)
}

function attach(draft: Draft, from: Card, type: LinkType, to: Card): void {
  if (hasLink(from, type, to)) return
  const card = draft.edit(from)
  // A card has one parent.
  card.links = card.links.filter((link) => type !== 'parent' || link.type !== 'parent')
  card.links.push({ type, id: to.id, num: to.num })
  draft.log(card, { type: 'linked', text: `#${to.num}`, via: type })
}

export function linkCards(draft: Draft, card: Card, type: LinkType, other: Card): void {
  if (card.id === other.id) {
    throw new Problem('refused', `#${card.num} cannot be linked to itself.`, { reason: 'self-link' })
  }
  if (type !== 'related' && reaches(draft, other, type, card)) {
    throw new Problem('refused', `#${other.num} already leads back to #${card.num}, so this link would make a cycle.`, {
      reason: 'link-cycle',
      params: { num: card.num, other: other.num },
      fix: `pb show ${other.num}`,
    })
  }
  attach(draft, card, type, other)
  if (type === 'related') attach(draft, other, type, card)
}

function detach(draft: Draft, from: Card, to: Card, type: LinkType | undefined): boolean {
  const kept = from.links.filter((link) => link.id !== to.id || (type !== undefined && link.type !== type))
  if (kept.length === from.links.length) return false
  const card = draft.edit(from)
  card.links = kept
  draft.log(card, { type: 'unlinked', text: `#${to.num}` })
  return true
}

export function unlinkCards(draft: Draft, card: Card, other: Card, type?: LinkType): void {
  if ([detach(draft, card, other, type), detach(draft, other, card, type)].includes(true)) return
  throw new Problem('not-found', `#${card.num} and #${other.num} are not linked.`, { fix: `pb show ${card.num}` })
}

/** Drops links that lead nowhere and completes one-sided `related` ones. A link to an archived or deleted card is sound. */
export function repairLinks(draft: Draft): string[] {
  const cards = new Map([...draft.everyCard()].map((card) => [card.id, card]))
  const repairs: string[] = []
  for (const card of cards.values()) {
    const seen = new Set<string>()
    const sound = card.links.flatMap((link) => {
      const other = cards.get(link.id)
      const key = `${link.type}:${link.id}`
      const fault = !other ? 'a missing card' : other.id === card.id ? 'itself' : seen.has(key) ? 'one card twice' : ''
      seen.add(key)
      if (fault) repairs.push(`#${card.num}: remove the link to ${fault} (${link.id})`)
      return other && !fault ? [{ ...link, num: other.num }] : []
    })
    if (sound.length < card.links.length) draft.edit(card).links = sound
  }
  for (const card of cards.values()) {
    for (const link of card.links.filter(({ type, id }) => type === 'related' && id !== card.id && cards.has(id))) {
      const other = draft.linked(link) as Card
      if (hasLink(other, 'related', card)) continue
      repairs.push(`#${other.num}: add the link back to #${card.num}`)
      attach(draft, other, 'related', card)
    }
  }
  return repairs
}
