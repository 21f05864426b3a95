import type { Board, Card } from '../board/model.ts'

/** An id such as a timestamp makes a poor card number, and every later card would inherit its length. */
const LARGEST_KEPT = 999_999

/** A number for each newcomer: the one that it wants if that is free, and otherwise one above all the others. */
export function assignNumbers(board: Board, here: Card[], wanted: (number | undefined)[]): number[] {
  const taken = new Set(here.map(({ num }) => num))
  let next = board.nextNum
  const granted = wanted.map((num) => {
    if (!num || !Number.isInteger(num) || num < 1 || num > LARGEST_KEPT || taken.has(num)) return undefined
    taken.add(num)
    next = Math.max(next, num + 1)
    return num
  })
  return granted.map((num) => num ?? next++)
}
