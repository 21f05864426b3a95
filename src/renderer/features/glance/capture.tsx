import { Check, Lightbulb } from 'lucide-react'
import { type ReactElement, useEffect, useRef, useState } from 'react'
import type { ProjectSummary } from '../../../api/operations/project.ts'
import { LIMITS } from '../../../core/board/limits.ts'
import { shorten } from '../../../core/text.ts'
import { call, showProblem } from '../../client/call.ts'
import { useMessages } from '../../i18n/language.ts'
import { commonMessages } from '../../i18n/messages.ts'
import { useProjects } from '../../stores/projects.ts'
import { Button } from '../../ui/button.tsx'
import { ProjectBadge } from '../../ui/project-badge.tsx'
import { Select } from '../../ui/select.tsx'
import { TextField } from '../../ui/text-field.tsx'
import styles from './glance.module.css'
import { glanceMessages } from './messages.ts'

const LAST_PROJECT = 'capture-project'

/** Into the board's Ideas, or where new cards go if it has none. Text too long for a title is kept whole as the origin. */
async function addIdea(text: string, { root }: ProjectSummary): Promise<number> {
  const column = (await call('column.list', {}, root)).find(({ kind }) => kind === 'intake')?.id
  const title = shorten(text, LIMITS.title)
  const { card } = await call('card.add', { title, column, origin: title === text ? undefined : text }, root)
  return card.num
}

export function Capture(): ReactElement | null {
  const t = useMessages(glanceMessages)
  const common = useMessages(commonMessages)
  const projects = useProjects().projects.filter(({ status }) => status === 'ready')
  const field = useRef<HTMLInputElement>(null)
  const [text, setText] = useState('')
  const [chosen, setChosen] = useState(() => localStorage.getItem(LAST_PROJECT))
  const [receipt, setReceipt] = useState('')
  const project = projects.find(({ root }) => root === chosen) ?? projects[0]

  // The window is hidden and shown again, never reloaded.
  useEffect(() => {
    const begin = (): void => {
      setReceipt('')
      field.current?.focus()
    }
    addEventListener('focus', begin)
    return () => removeEventListener('focus', begin)
  }, [])

  if (!project) return null

  function choose(root: string): void {
    localStorage.setItem(LAST_PROJECT, root)
    setChosen(root)
  }

  const submit = async (): Promise<void> => {
    const idea = text.trim()
    if (!idea) return
    setText('')
    try {
      setReceipt(t.added(await addIdea(idea, project), project.name))
    } catch (error) {
      setText((typedSince) => `${idea} ${typedSince}`.trimEnd())
      showProblem(error)
    }
  }

  return (
    <div className={styles.capture}>
      <Lightbulb size={15} />
      <TextField
        ref={field}
        plain
        autoFocus
        label={t.idea}
        placeholder={t.idea}
        value={text}
        onChange={(typed) => {
          setText(typed)
          // From the first letter the target stays put, whatever happens to the list of projects.
          setChosen(project.root)
        }}
        onSubmit={submit}
      />
      <div className={styles.controls}>
        <Select
          variant="ghost"
          label={t.project}
          value={project.root}
          options={projects.map(({ root, name }) => ({ value: root, label: name, icon: <ProjectBadge name={name} /> }))}
          onChange={choose}
        />
        <span className={styles.receipt} role="status">
          {receipt && <Check size={13} />}
          <span className="truncate">{receipt}</span>
        </span>
        <Button size="small" variant="primary" disabled={!text.trim()} onClick={submit}>
          {common.add}
        </Button>
      </div>
    </div>
  )
}
