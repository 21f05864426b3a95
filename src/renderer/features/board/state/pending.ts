import { create } from 'zustand'
import type { Card } from '../../../../core/board/model.ts'
import { useBoard } from '../../../stores/board.ts'

/** What a write is expected to make of some cards, by id. */
export type Guess = Map<string, Partial<Card>>

/** A card that went straight to the archive never arrives, so the wait for it has an end. */
const LONGEST_WAIT_MS = 2000

export const useGuesses = create<{ guesses: Guess[] }>(() => ({ guesses: [] }))

export function withGuesses(card: Card, guesses: Guess[]): Card {
  const changes = guesses.flatMap((guess) => guess.get(card.id) ?? [])
  return changes.length > 0 ? Object.assign({}, card, ...changes) : card
}

let lastWrite: Promise<unknown> = Promise.resolve()

/** Writes go out one after another, so that they land in the order in which the person made them. */
export function inTurn<Result>(write: () => Promise<Result>): Promise<Result> {
  const result = lastWrite.then(write)
  lastWrite = result.catch(() => {})
  return result
}

/** Resolves when the board in this window has caught up with the written cards. */
function arrivalOf(written: Pick<Card, 'id' | 'updatedAt'>[]): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      unsubscribe()
      clearTimeout(timer)
      resolve()
    }
    const check = (): void => {
      const { cards } = useBoard.getState()
      if (written.some(({ id, updatedAt }) => (cards.get(id)?.updatedAt ?? '') >= updatedAt)) finish()
    }
    const timer = setTimeout(finish, LONGEST_WAIT_MS)
    const unsubscribe = useBoard.subscribe(check)
    check()
  })
}

/** Shows the guess at once, until the write's true result has arrived or the write has failed. */
export async function optimistically(
  guess: Guess,
  write: () => Promise<Pick<Card, 'id' | 'updatedAt'>[]>,
): Promise<void> {
  useGuesses.setState(({ guesses }) => ({ guesses: [...guesses, guess] }))
  try {
    await arrivalOf(await inTurn(write))
  } finally {
    useGuesses.setState(({ guesses }) => ({ guesses: guesses.filter((other) => other !== guess) }))
  }
}
