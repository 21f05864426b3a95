import type { Card } from '../../../../core/board/model.ts'
import { columnName, textsOf } from '../../../i18n/language.ts'
import { chordOf } from '../../../ui/keys.ts'
import { messages } from '../messages.ts'
import type { ColumnLayout } from '../state/layout.ts'
import { revealCard, shownColumn, useView } from '../state/view-state.ts'
import { type CardTarget, drop, pickUp, putBack, takesPosition, useDrag } from './drag-state.ts'

/** The places in a column where the carried cards can land, from the top. */
function placesIn({ column, cards }: ColumnLayout): CardTarget[] {
  const carried = new Set(useDrag.getState().cards.map(({ id }) => id))
  const others = takesPosition(column) ? cards.filter(({ id }) => !carried.has(id)) : []
  return [...others.map(({ id }) => id), null].map((before) => ({ column: column.id, before }))
}

function nextTarget(chord: string, target: CardTarget): CardTarget | undefined {
  const { lanes } = useView.getState().layout
  const laneIndex = lanes.findIndex((lane) => lane.some(({ column }) => column.id === target.column))
  const lane = lanes[laneIndex] ?? []
  const step = /up|left/.test(chord) ? -1 : 1
  const topOf = (column: ColumnLayout | undefined): CardTarget | undefined => column && placesIn(column)[0]
  if (/^arrow(left|right)$/.test(chord)) return topOf(lanes[laneIndex + step]?.[0])
  if (/^shift\+arrow(up|down)$/.test(chord)) {
    return topOf(lane[lane.findIndex(({ column }) => column.id === target.column) + step])
  }
  if (!/^arrow(up|down)$/.test(chord)) return undefined
  const places = lane.flatMap(placesIn)
  return places[places.findIndex(({ column, before }) => column === target.column && before === target.before) + step]
}

function aimAt(target: CardTarget): void {
  const layout = shownColumn(target.column)
  if (!layout) return
  const before = layout.cards.find(({ id }) => id === target.before)
  useDrag.setState({ target, announcement: textsOf(messages).over(columnName(layout.column), before?.num) })
  const near = before ?? (takesPosition(layout.column) ? layout.cards.at(-1) : undefined)
  if (near) revealCard(near.id)
  document
    .querySelector(`[data-column="${CSS.escape(target.column)}"]`)
    ?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
}

/** The place that the card holds now. */
function placeOf(card: Card): CardTarget | null {
  const layout = shownColumn(card.column)
  if (!layout) return null
  const below = new Set(layout.cards.slice(layout.cards.indexOf(card)).map(({ id }) => id))
  return placesIn(layout).find(({ before }) => before === null || below.has(before)) ?? null
}

/** Has the keyboard to itself until the card is dropped or put back. */
export function dragByKeyboard(card: Card): void {
  pickUp(card, true)
  useDrag.setState({ target: placeOf(card) })
  const listening = new AbortController()
  const { signal } = listening

  function onKeyDown(event: KeyboardEvent): void {
    event.preventDefault()
    event.stopPropagation()
    const chord = chordOf(event)
    const { target } = useDrag.getState()
    const next = target && nextTarget(chord, target)
    if (next) aimAt(next)
    else if (chord === 'escape' || chord === 'tab') putBack()
    else if ((chord === 'space' || chord === 'enter') && !event.repeat) drop()
  }

  addEventListener('keydown', onKeyDown, { capture: true, signal })
  addEventListener('pointerdown', putBack, { capture: true, signal })
  addEventListener('blur', putBack, { signal })
  signal.onabort = useDrag.subscribe(({ frozen }) => frozen || listening.abort())
}
