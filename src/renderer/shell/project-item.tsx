import type { ReactElement } from 'react'
import type { ProjectSummary } from '../../api/operations/project.ts'
import { sessionStateNames } from '../../core/messages/names.ts'
import { useMessages } from '../i18n/language.ts'
import { BOARD_VIEW, navigate, useRoute } from '../stores/route.ts'
import { classes } from '../ui/classes.ts'
import { ColumnIcon } from '../ui/icons.tsx'
import { ProjectBadge } from '../ui/project-badge.tsx'
import { PulseDot } from '../ui/pulse-dot.tsx'
import { Tooltip } from '../ui/tooltip.tsx'
import { switchProject } from './commands.ts'
import { messages } from './messages.ts'
import styles from './sidebar.module.css'

/** The one thing about a project that most deserves a glance. */
function Status({ project }: { project: ProjectSummary }): ReactElement | null {
  const t = useMessages(messages)
  const states = useMessages(sessionStateNames)
  const { status, sessions, pulses, inReview } = project
  if (status !== 'ready') return <span className={styles.trouble}>{t[status]}</span>
  if (sessions.some(({ state }) => state === 'needs-you'))
    return <span className={styles.needsYou}>{states['needs-you']}</span>
  if (pulses.length === 0 && sessions.some(({ state }) => state === 'working')) return <PulseDot state="working" />
  if (inReview.length === 0) return null
  return (
    <span className={styles.count} role="img" aria-label={t.inReview(inReview.length)}>
      <ColumnIcon kind="review" size={11} />
      {inReview.length}
    </span>
  )
}

export function ProjectItem({ project }: { project: ProjectSummary }): ReactElement {
  const { root, name, pulses } = project
  const current = useRoute((route) => route.project === root)
  return (
    <li>
      <Tooltip content={root} side="right">
        <button type="button" className={styles.item} aria-current={current} onClick={() => switchProject(root)}>
          <ProjectBadge name={name} />
          <span className={classes('truncate', styles.name)}>{name}</span>
          <Status project={project} />
        </button>
      </Tooltip>
      {pulses.map(({ cardId, num, title, progress, session }) => (
        <Tooltip key={session.id} content={`#${num} ${title}`} side="right">
          <button
            type="button"
            className={classes(styles.item, styles.pulse)}
            onClick={() => navigate({ view: BOARD_VIEW, project: root, card: cardId })}
          >
            <PulseDot state={session.state} />
            <span className={classes('truncate', styles.name)}>{title}</span>
            {progress.total > 0 && <span className={styles.count}>{`${progress.done}/${progress.total}`}</span>}
          </button>
        </Tooltip>
      ))}
    </li>
  )
}
