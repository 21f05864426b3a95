import type { ComponentProps, MouseEvent, ReactElement, Ref } from 'react'
import { columnOf, isClosedKind } from '../../../../core/board/columns.ts'
import type { Card } from '../../../../core/board/model.ts'
import { progressOf } from '../../../../core/board/subtask-tree.ts'
import { priorityNames } from '../../../../core/messages/names.ts'
import { useMessages } from '../../../i18n/language.ts'
import { features } from '../../../registry/features.ts'
import { useBoard } from '../../../stores/board.ts'
import { openCard } from '../../../stores/route.ts'
import { PriorityIcon } from '../../../ui/icons.tsx'
import { ProgressRing } from '../../../ui/progress.tsx'
import { Tag } from '../../../ui/tag.tsx'
import { cyclePriority } from '../actions/card-actions.ts'
import { toggleTag } from '../filter/filter-state.ts'
import { messages } from '../messages.ts'
import { isFollowed, useFlash, useSessionMarks } from '../state/sessions.ts'
import { focusCard, selectUpTo, toggleSelected, useView } from '../state/view-state.ts'
import styles from './card.module.css'
import { CommentMark, DueMark, KindMark, Pulse, WaitMark } from './card-marks.tsx'
import { openCardMenu } from './card-menu.tsx'

const TAGS_SHOWN = 3

function onTitleClick(card: Card, event: MouseEvent): void {
  if (event.shiftKey) selectUpTo(card)
  else if (event.metaKey || event.ctrlKey) toggleSelected(card.id)
  else openCard(card.id)
}

function Badges({ card }: { card: Card }): ReactElement[] {
  const badges = features.flatMap(({ cardBadges }) => cardBadges ?? [])
  return [...badges.entries()].map(([position, Badge]) => <Badge key={position} card={card} />)
}

interface CardFaceProps extends ComponentProps<'div'> {
  card: Card
  /** Whether Tab stops here. Arrow keys reach the other cards. */
  tabStop?: boolean
  titleRef?: Ref<HTMLButtonElement>
}

/** The title is the card's one control for the keyboard. It is stretched over the whole card, under the small buttons. */
export function CardFace({ card, tabStop, titleRef, ...rest }: CardFaceProps): ReactElement {
  const t = useMessages(messages)
  const priorities = useMessages(priorityNames)
  const session = useSessionMarks(({ pulses }) => pulses.get(card.id))
  const followed = useSessionMarks((marks) => session !== undefined && isFollowed(marks, session.id))
  const selected = useView(({ selection }) => selection.has(card.id))
  const closed = useBoard(({ header }) => header !== null && isClosedKind(columnOf(header, card).kind))
  const flash = useFlash(card)
  const progress = progressOf(card)
  const { num, tags } = card
  return (
    <div
      className={styles.card}
      data-state={session?.state}
      data-selected={selected || undefined}
      data-followed={followed || undefined}
      data-closed={closed || undefined}
      {...rest}
    >
      <div className={styles.head}>
        <button
          type="button"
          className={styles.tool}
          tabIndex={-1}
          aria-label={t.changePriority(priorities[card.priority ?? 'none'])}
          onClick={() => cyclePriority([card])}
        >
          <PriorityIcon priority={card.priority} size={13} />
        </button>
        <span>#{num}</span>
        <span className={styles.code}>{card.code}</span>
        {!closed && <KindMark card={card} />}
        <button
          type="button"
          className={styles.menuButton}
          tabIndex={-1}
          aria-label={t.cardMenu(num)}
          onClick={({ currentTarget }) => openCardMenu(card, currentTarget.getBoundingClientRect())}
        />
      </div>
      <button
        ref={titleRef}
        type="button"
        className={styles.title}
        tabIndex={tabStop ? 0 : -1}
        aria-label={`#${num} ${card.title}${selected ? `, ${t.selectedMark}` : ''}`}
        onClick={(event) => onTitleClick(card, event)}
        onFocus={() => focusCard(card.id)}
        onBlur={() => useView.getState().cursor === card.id && focusCard(undefined)}
        // Space picks the card up. Firefox would also click on its release.
        onKeyUp={(event) => event.key === ' ' && event.preventDefault()}
      >
        <span dir="auto">{card.title}</span>
      </button>
      <div className={styles.details}>
        {tags.slice(0, TAGS_SHOWN).map((tag) => (
          <Tag key={tag} name={tag} tabIndex={-1} onClick={() => toggleTag(tag)} />
        ))}
        {tags.length > TAGS_SHOWN && <span className={styles.mark}>+{tags.length - TAGS_SHOWN}</span>}
        {!session && progress.total > 0 && !(closed && progress.done === progress.total) && (
          <ProgressRing {...progress} />
        )}
        {card.due && !closed && <DueMark due={card.due} />}
        {card.links.length > 0 && !closed && <WaitMark card={card} />}
        {card.comments.length > 0 && <CommentMark count={card.comments.length} />}
        <Badges card={card} />
      </div>
      {session && <Pulse session={session} holder={card.claim?.name} progress={progress} />}
      {flash && <span key={flash} className={styles.flash} data-flash />}
    </div>
  )
}
