import { GitMerge } from 'lucide-react'
import { type ReactElement, useMemo } from 'react'
import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import { openConflicts } from '../../../core/board/stamps.ts'
import { shorten } from '../../../core/text.ts'
import { useMessages } from '../../i18n/language.ts'
import { useBoard } from '../../stores/board.ts'
import { openCard } from '../../stores/route.ts'
import { Button } from '../../ui/button.tsx'
import { Banner } from '../../ui/states.tsx'
import { messages } from './messages.ts'

const TITLE_LENGTH = 60
const MOST_REMEMBERED = 2_000

const useDismissed = create(persist(() => ({ keys: [] as string[] }), { name: 'dismissed-merge-notices' }))

const dismiss = (notices: { key: string }[]): unknown =>
  useDismissed.setState(({ keys }) => ({ keys: [...keys, ...notices.map(({ key }) => key)].slice(-MOST_REMEMBERED) }))

/** Read from the board, so that they also tell of a merge by `pb sync`, or of one while the window was closed. */
export function MergeNotices(): ReactElement | null {
  const t = useMessages(messages)
  const renumbered = useBoard(({ header }) => header?.renumbered)
  const cards = useBoard((board) => board.cards)
  const { keys } = useDismissed()
  const notices = useMemo(() => {
    const moves = (renumbered ?? []).flatMap(({ id, from, at }) => {
      const card = cards.get(id)
      if (!card) return []
      return { key: `${id} ${at}`, card, text: t.renumbered(from, card.num, shorten(card.title, TITLE_LENGTH)) }
    })
    const clashes = [...cards.values()].flatMap((card) => {
      const latest = openConflicts(card).at(-1)
      return latest ? { key: `${card.id} text ${latest.at}`, card, text: t.conflict(card.num) } : []
    })
    const dismissed = new Set(keys)
    return [...moves, ...clashes].filter(({ key, card }) => !card.deletedAt && !dismissed.has(key))
  }, [renumbered, cards, keys, t])

  const [first, ...rest] = notices
  if (!first) return null
  const actions = (
    <>
      <Button size="small" onClick={() => openCard(first.card.id)}>
        {t.open}
      </Button>
      <Button size="small" variant="ghost" onClick={() => dismiss([first])}>
        {rest.length > 0 ? t.next(rest.length) : t.dismiss}
      </Button>
      {rest.length > 0 && (
        <Button size="small" variant="ghost" onClick={() => dismiss(notices)}>
          {t.dismissAll}
        </Button>
      )}
    </>
  )
  return (
    <Banner icon={GitMerge} tone="warning" actions={actions}>
      {first.text}
    </Banner>
  )
}
