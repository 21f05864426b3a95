import { TriangleAlert } from 'lucide-react'
import type { ReactElement } from 'react'
import type { ProjectSummary } from '../../../api/operations/project.ts'
import { useToday } from '../../i18n/dates.ts'
import { useMessages } from '../../i18n/language.ts'
import { useProjects } from '../../stores/projects.ts'
import { BOARD_VIEW, navigate, openCard } from '../../stores/route.ts'
import { classes } from '../../ui/classes.ts'
import { ProjectBadge } from '../../ui/project-badge.tsx'
import { PulseDot } from '../../ui/pulse-dot.tsx'
import { type AgendaItem, agendaOf, GROUPS } from './agenda.ts'
import { AgendaList } from './agenda-list.tsx'
import { overviewMessages } from './messages.ts'
import styles from './overview.module.css'
import { ProjectsGate } from './projects-gate.tsx'

const SHOWN = 8

const openBoard = ({ root }: ProjectSummary): void => navigate({ view: BOARD_VIEW, project: root })
const openItem = ({ card, project }: AgendaItem): void => (card ? openCard(card.id, project.root) : openBoard(project))

function ProjectTile({ project, shipped }: { project: ProjectSummary; shipped: number }): ReactElement {
  const t = useMessages(overviewMessages)
  const { name, root, status, sessions, openCards } = project
  return (
    <li>
      <button type="button" className={styles.tile} title={root} onClick={() => openBoard(project)}>
        <span className={styles.name}>
          <ProjectBadge name={name} />
          <b className="truncate">{name}</b>
          {sessions.slice(0, SHOWN).map(({ id, state }) => (
            <PulseDot key={id} state={state} />
          ))}
        </span>
        {status === 'ready' ? (
          <span className={styles.facts}>
            {[t.open(openCards), shipped > 0 && t.shippedCount(shipped)].filter(Boolean).join(' · ')}
          </span>
        ) : (
          <span className={classes(styles.facts, styles.trouble)}>
            <TriangleAlert size={12} />
            {t[status]}
          </span>
        )}
      </button>
    </li>
  )
}

export function OverviewView(): ReactElement {
  const t = useMessages(overviewMessages)
  const { projects } = useProjects()
  const agenda = agendaOf(projects, useToday())
  return (
    <ProjectsGate>
      <div className={styles.overview}>
        <div className={styles.groups}>
          {GROUPS.map((group) => (
            <AgendaList
              key={group}
              group={group}
              items={agenda[group]}
              shown={SHOWN}
              className={styles.group}
              onOpen={openItem}
            />
          ))}
        </div>
        <section aria-label={t.projects}>
          <h2 className={styles.heading}>{t.projects}</h2>
          <ul className={styles.tiles}>
            {projects.map((project) => (
              <ProjectTile
                key={project.root}
                project={project}
                shipped={agenda.shipped.filter((item) => item.project === project).length}
              />
            ))}
          </ul>
        </section>
      </div>
    </ProjectsGate>
  )
}
