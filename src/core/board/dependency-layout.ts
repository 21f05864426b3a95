import type { PlannedCard } from './outline.ts'

export interface PlacedCard extends PlannedCard {
  /** Counted from the top of its chart. Its column is its `depth`. */
  row: number
}

/** Cards that are tied together by dependencies, and to no others. */
export interface Chart {
  cards: PlacedCard[]
  rows: number
  layers: number
}

type Steps = (id: string) => string[]

function stepsAmong(cards: PlannedCard[]): { back: Steps; forward: Steps } {
  const before = new Map(cards.map(({ id, after }) => [id, after]))
  const next = new Map(cards.map(({ id }) => [id, [] as string[]]))
  for (const { id, after } of cards) for (const other of after) next.get(other)?.push(id)
  return { back: (id) => before.get(id) ?? [], forward: (id) => next.get(id) ?? [] }
}

/** Nearest first. A set's iterator also visits what is added on the way. */
function reach(starts: string[], steps: Steps): Set<string> {
  const found = new Set(starts)
  for (const id of found) for (const other of steps(id)) found.add(other)
  return found
}

/** The ids of these cards, of all that they wait for and of all that wait for them. */
export function chainThrough(cards: PlannedCard[], ids: string[]): Set<string> {
  const { back, forward } = stepsAmong(cards)
  return new Set([...reach(ids, back), ...reach(ids, forward)])
}

/** As tall as its fullest layer. Each card goes near the middle of its prerequisites, which keeps lines mostly level. */
function chartOf(members: PlannedCard[]): Chart {
  const layers: PlannedCard[][] = []
  for (const card of members) {
    layers[card.depth] ??= []
    layers[card.depth]?.push(card)
  }
  const placed = new Map<string, PlacedCard>()
  const rows = layers.reduce((most, layer) => Math.max(most, layer.length), 0)
  for (const layer of layers.filter(Boolean)) {
    const wishes = layer.map((card) => {
      const before = card.after.flatMap((id) => placed.get(id)?.row ?? [])
      return { card, wish: before.reduce((sum, row) => sum + row, 0) / Math.max(1, before.length) }
    })
    let free = 0
    for (const [index, { card, wish }] of wishes.sort((a, b) => a.wish - b.wish).entries()) {
      const row = Math.min(Math.max(free, Math.floor(wish)), rows - layer.length + index)
      placed.set(card.id, { ...card, row })
      free = row + 1
    }
  }
  return { cards: [...placed.values()], rows, layers: layers.length }
}

export function chartsOf(cards: PlannedCard[]): Chart[] {
  const { back, forward } = stepsAmong(cards)
  const unplaced = new Map(cards.map((card) => [card.id, card]))
  const charts: Chart[] = []
  for (const start of unplaced.keys()) {
    const ids = [...reach([start], (id) => [...back(id), ...forward(id)])]
    charts.push(chartOf(ids.flatMap((id) => unplaced.get(id) ?? [])))
    for (const id of ids) unplaced.delete(id)
  }
  return charts
}
