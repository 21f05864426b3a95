import * as v from 'valibot'
import { expect } from 'vitest'
import { boardSchema, cardSchema } from '../../../src/core/board/schema.ts'
import { type Files, writeFiles } from '../../helpers/foreign-boards.ts'
import { type Project, Scratch } from '../../helpers/scratch.ts'

export function emptyProject(scratch = new Scratch(), name = 'garden') {
  const project = scratch.folder(name)
  project.json(['init'])
  return project
}

/** Every stored card, after checking that it is sound. */
export function storedCards(project: Project) {
  const { board, cards } = project.json(['export', '--format', 'json'])
  v.parse(boardSchema, { ...board, cards })
  for (const card of cards) {
    expect(v.parse(cardSchema, card)).toEqual(card)
    for (const at of [card.createdAt, card.doneAt ?? '', ...card.history.map(({ at }) => at)]) {
      expect(at <= card.updatedAt, `#${card.num} was updated before ${at}`).toBe(true)
    }
  }
  return cards
}

export function imported(files: Files) {
  const project = writeFiles(emptyProject(), files)
  const report = project.json(['import', '.'])
  const cards = storedCards(project)
  const card = (id: string) => cards.find(({ source }) => source.id === id)
  const links = (id: string) =>
    card(id).links.map((link) => `${link.type} ${cards.find((other) => other.id === link.id).title}`)
  return { project, report, cards, card, links }
}
