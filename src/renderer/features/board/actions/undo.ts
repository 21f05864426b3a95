import { attempt } from '../../../client/call.ts'
import { textsOf } from '../../../i18n/language.ts'
import { useBoard } from '../../../stores/board.ts'
import { showToast } from '../../../stores/toasts.ts'
import { messages } from '../messages.ts'
import { inTurn } from '../state/pending.ts'
import { nameCards } from './card-actions.ts'

/** Says what was reversed, and what was left alone because somebody has changed it since. */
export async function reverse(direction: 'undo' | 'redo'): Promise<void> {
  const { project } = useBoard.getState()
  const outcome = await inTurn(() => attempt(`board.${direction}`, {}, project))
  if (!outcome) return
  const t = textsOf(messages)
  const [done, nothing] = direction === 'undo' ? [t.undone, t.nothingToUndo] : [t.redone, t.nothingToRedo]
  const keptCards = nameCards(outcome.kept.filter((kept) => kept !== 'columns'))
  const kept = outcome.kept.length > 0 ? t.kept(keptCards || t.theColumns) : undefined
  const told = outcome.reversed
    ? { title: done(nameCards(outcome.cards) || t.theColumns), detail: kept }
    : { title: kept ?? nothing }
  showToast({ ...told, key: 'undo', tone: kept ? 'warning' : 'info' })
}
