import { FileText, Waypoints } from 'lucide-react'
import { type ReactElement, type ReactNode, useState } from 'react'
import type { CardNeighbours } from '../../../api/operations/card.ts'
import type { CardSummary } from '../../../core/board/card-view.ts'
import { useQuery } from '../../client/use-query.ts'
import { useMessages } from '../../i18n/language.ts'
import { openCard } from '../../stores/route.ts'
import { EmptyState, ErrorState, LoadingState } from '../../ui/states.tsx'
import { CardLine } from './card-line.tsx'
import styles from './graph.module.css'
import { relationOf } from './links.tsx'
import { FileName } from './lists.tsx'
import { cardMessages, relationNames } from './messages.ts'
import { useOpenCard } from './open-card.ts'

const ROW_PX = 54
/** In hundredths of the width. */
const GAP = 6
const SELF = 'self'

interface GraphNode {
  key: string
  content: ReactNode
  card?: CardSummary
  /** Keys of the nodes in the lane to its left that it is joined to. */
  joins: string[]
}

interface Lane {
  title: string
  nodes: GraphNode[]
}

function useLanes(self: CardSummary, { links, sharedFiles }: CardNeighbours): Lane[] {
  const t = useMessages(cardMessages)
  const names = useMessages(relationNames)
  const linked = links.map((link) => ({
    key: `${relationOf(link)} ${link.card.id}`,
    card: link.card,
    content: (
      <>
        <CardLine card={link.card} />
        <small>{names[relationOf(link)]}</small>
      </>
    ),
    joins: [],
  }))
  const paths = [...new Set(sharedFiles.flatMap(({ files }) => files))]
  const files = paths.map((path) => ({
    key: `file ${path}`,
    content: (
      <>
        <FileText size={14} />
        <FileName path={path} />
      </>
    ),
    joins: [SELF],
  }))
  // Each card goes level with the middle of its files, so that fewer lines cross.
  const level = (own: string[]): number => own.reduce((sum, path) => sum + paths.indexOf(path), 0) / own.length
  const sharing = sharedFiles
    .toSorted((a, b) => level(a.files) - level(b.files))
    .map(({ card, files: own }) => ({
      key: card.id,
      card,
      content: <CardLine card={card} />,
      joins: own.map((path) => `file ${path}`),
    }))
  return [
    { title: t.linkedCards, nodes: linked },
    {
      title: t.thisCard,
      nodes: [{ key: SELF, content: <CardLine card={self} />, joins: linked.map(({ key }) => key) }],
    },
    { title: t.sharedFiles, nodes: files },
    { title: t.sharingCards, nodes: sharing },
  ].filter(({ nodes }) => nodes.length > 0)
}

/** Lanes from left to right. Unlike a force layout, labels never overlap and the picture holds still. */
function Drawing({ lanes }: { lanes: Lane[] }): ReactElement {
  const [hovered, setHovered] = useState<string>()
  const width = (100 - GAP * (lanes.length - 1)) / lanes.length
  const rows = Math.max(...lanes.map(({ nodes }) => nodes.length))
  // A short lane is centred on the first screenful, so that this card is in view however long the others are.
  const topOf = ({ nodes }: Lane): number => (Math.max(0, Math.min(rows, 12) - nodes.length) * ROW_PX) / 2
  const heights = new Map(
    lanes.flatMap((lane) => lane.nodes.map(({ key }, row) => [key, topOf(lane) + (row + 0.5) * ROW_PX] as const)),
  )
  const edges = lanes.flatMap(({ nodes }, index) =>
    nodes.flatMap(({ key, joins }) =>
      joins.map((other) => {
        const [x, from, to] = [index * (width + GAP), heights.get(other), heights.get(key)]
        const path = `M${x - GAP} ${from}C${x - GAP / 2} ${from} ${x - GAP / 2} ${to} ${x} ${to}`
        return <path key={`${other}\n${key}`} d={path} data-lit={hovered === key || hovered === other} />
      }),
    ),
  )
  return (
    <div className={styles.drawing} style={{ columnGap: `${GAP}%`, maxWidth: lanes.length * 300 }}>
      <svg viewBox={`0 0 100 ${rows * ROW_PX}`} height={rows * ROW_PX} preserveAspectRatio="none" aria-hidden="true">
        {edges}
      </svg>
      {lanes.map((lane) => (
        <section key={lane.title} aria-label={lane.title}>
          <h3>{lane.title}</h3>
          <ul style={{ paddingTop: topOf(lane) }}>
            {lane.nodes.map(({ key, card, content }) => (
              <li
                key={key}
                style={{ height: ROW_PX }}
                onPointerEnter={() => setHovered(key)}
                onPointerLeave={() => setHovered(undefined)}
              >
                {card ? (
                  <button
                    type="button"
                    className={styles.node}
                    onFocus={() => setHovered(key)}
                    onClick={() => openCard(String(card.num))}
                  >
                    {content}
                  </button>
                ) : (
                  <div className={styles.node} data-kind={key === SELF ? 'self' : 'file'}>
                    {content}
                  </div>
                )}
              </li>
            ))}
          </ul>
        </section>
      ))}
    </div>
  )
}

export function Graph(): ReactElement {
  const t = useMessages(cardMessages)
  const { card, locked } = useOpenCard()
  const { data, problem, reload } = useQuery('card.neighbours', { card: String(card.num) })
  const lanes = useLanes({ ...card, deleted: locked }, data ?? { links: [], sharedFiles: [] })
  if (problem) return <ErrorState problem={problem} onRetry={reload} />
  if (!data) return <LoadingState />
  if (lanes.length === 1) return <EmptyState icon={Waypoints} title={t.noNeighbours} description={t.noNeighboursHint} />
  return <Drawing lanes={lanes} />
}
