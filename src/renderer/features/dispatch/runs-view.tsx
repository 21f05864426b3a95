import { CirclePause, Settings2, SquareTerminal, TriangleAlert } from 'lucide-react'
import { type ReactElement, useEffect } from 'react'
import type { DispatchStatus } from '../../../api/operations/dispatch.ts'
import { OUTCOMES } from '../../../core/dispatch/model.ts'
import { formatAgo, useNow } from '../../i18n/dates.ts'
import { useMessages } from '../../i18n/language.ts'
import { BOARD_VIEW, navigate } from '../../stores/route.ts'
import { Button } from '../../ui/button.tsx'
import { PulseDot } from '../../ui/pulse-dot.tsx'
import { Banner, EmptyState, ErrorState, LoadingState } from '../../ui/states.tsx'
import { ViewToolbar } from '../../ui/view-toolbar.tsx'
import { openSettings } from '../settings/open.ts'
import { mayApprove } from './exact-text.tsx'
import { describeItem, type Item, itemsOf, SHELVES } from './items.ts'
import { messages } from './messages.ts'
import { holdNames } from './reasons.ts'
import { RunDetail } from './run-detail.tsx'
import styles from './runs.module.css'
import { act, refreshDispatch, useDispatch } from './store.ts'
import { titles } from './titles.ts'
import { Usage } from './usage.tsx'

/** Time and tokens run on without an event, and `pb serve` hears none from a dispatcher. */
const REFRESH_MS = 3_000

function HoldNotice({ status: { hold, host, trouble, queue } }: { status: DispatchStatus }): ReactElement | null {
  const t = useMessages(messages)
  const holds = useMessages(holdNames)
  if (trouble) {
    return (
      <Banner icon={TriangleAlert} tone="warning">
        {t.trouble}: {trouble}
      </Banner>
    )
  }
  const cause = hold ?? (host || mayApprove ? null : 'no-host')
  if (cause === null || cause === 'concurrency' || !queue.some(({ state }) => state === 'queued')) return null
  const turnOn = cause === 'off' && mayApprove && (
    <Button size="small" onClick={() => act('dispatch.configure', { enabled: true })}>
      {t.turnOn}
    </Button>
  )
  return (
    <Banner icon={CirclePause} actions={turnOn}>
      {holds[cause]}
    </Banner>
  )
}

function Row({ item, current, now }: { item: Item; current: boolean; now: number }): ReactElement {
  const { key, shelf, num, title, run } = item
  const tone = shelf === 'earlier' || shelf === 'review' ? run?.ending && OUTCOMES[run.ending.reason] : shelf
  return (
    <li>
      <button
        type="button"
        className={styles.row}
        aria-current={current}
        onClick={() => useDispatch.setState({ selected: key })}
      >
        {shelf === 'running' ? <PulseDot state="working" decorative /> : <i data-tone={tone} />}
        <span className="truncate">
          <span className={styles.quiet}>#{num}</span> {title}
        </span>
        <small>
          <span className="truncate">{describeItem(item)}</span>
          {run?.endedAt && shelf !== 'queued' && <time dateTime={run.endedAt}>{formatAgo(run.endedAt, now)}</time>}
        </small>
      </button>
    </li>
  )
}

function Runs({ status }: { status: DispatchStatus }): ReactElement {
  const t = useMessages(messages)
  const headings = { ...useMessages(titles), attention: t.attention, earlier: t.earlier }
  const now = useNow()
  const selected = useDispatch((state) => state.selected)
  const items = itemsOf(status)
  const current =
    items.find(({ key }) => key === selected) ?? items.find(({ cardId }) => cardId === selected) ?? items[0]

  // Held from now on, so that the buttons never pass to another card when the list is reordered.
  const key = current?.key
  useEffect(() => useDispatch.setState({ selected: key }), [key])

  if (!current) {
    return (
      <EmptyState icon={SquareTerminal} title={t.empty} description={t.emptyHint}>
        <Button onClick={() => navigate({ view: BOARD_VIEW })}>{t.toBoard}</Button>
      </EmptyState>
    )
  }
  return (
    <div className={styles.runs}>
      <div className={styles.side}>
        <div className={styles.list}>
          {SHELVES.map((shelf) => ({ shelf, rows: items.filter((item) => item.shelf === shelf) }))
            .filter(({ rows }) => rows.length > 0)
            .map(({ shelf, rows }) => (
              <section key={shelf} aria-label={headings[shelf]}>
                <h2>
                  {headings[shelf]} <span>{rows.length}</span>
                </h2>
                <ul>
                  {rows.map((item) => (
                    <Row key={item.key} item={item} current={item === current} now={now} />
                  ))}
                </ul>
              </section>
            ))}
        </div>
        <Usage status={status} />
      </div>
      <RunDetail key={current.key} item={current} />
    </div>
  )
}

export function RunsView(): ReactElement {
  const t = useMessages(messages)
  const { status, problem } = useDispatch()
  const isBusy = status?.queue.some(({ state }) => state === 'running' || state === 'queued')
  useEffect(() => {
    void refreshDispatch()
    const timer = isBusy ? setInterval(refreshDispatch, REFRESH_MS) : undefined
    return () => clearInterval(timer)
  }, [isBusy])

  if (problem) return <ErrorState problem={problem} onRetry={refreshDispatch} />
  if (!status) return <LoadingState />
  return (
    <>
      <ViewToolbar>
        <Button variant="ghost" icon={Settings2} onClick={() => openSettings('dispatcher')}>
          {t.settings}
        </Button>
      </ViewToolbar>
      <div className={styles.notice}>
        <HoldNotice status={status} />
      </div>
      <Runs status={status} />
    </>
  )
}
