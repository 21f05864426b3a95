import { type ComponentProps, type ReactElement, type ReactNode, useState } from 'react'
import { MEMORY_TYPES, type MemoryDetail, type MemoryProject } from '../../../../core/memory/model.ts'
import { useMessages } from '../../../i18n/language.ts'
import { commonMessages } from '../../../i18n/messages.ts'
import { Button } from '../../../ui/button.tsx'
import { Select } from '../../../ui/select.tsx'
import { TextArea, TextField } from '../../../ui/text-field.tsx'
import { OtherText } from '../../card/other-text.tsx'
import { bothTexts } from '../../card/use-text-edit.ts'
import { typeNames } from '../messages.ts'
import { openMemory } from '../state.ts'
import { write } from './actions.ts'
import { type Draft, differences, discardDraft, type Fields, fieldsOf, isNew, rebased, setDraft } from './drafts.ts'
import styles from './drawer.module.css'
import { drawerMessages } from './messages.ts'

type TextProps = Pick<
  ComponentProps<typeof TextField>,
  'label' | 'placeholder' | 'value' | 'readOnly' | 'onChange' | 'onSubmit'
>

interface EditorProps {
  id: string
  draft: Draft
  /** Absent for a new memory, and for one whose file has gone. */
  detail: MemoryDetail | undefined
  projects: MemoryProject[]
}

function Field({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    <div className={styles.field}>
      <span aria-hidden>{label}</span>
      {children}
    </div>
  )
}

/** Only what the person changed is sent, so that nothing else in the file is touched. */
function store({ fields, was }: Draft, detail: MemoryDetail | undefined): Promise<MemoryDetail | undefined> {
  const sends = (field: keyof Fields): boolean => !detail || fields[field] !== was[field]
  const { project, name, title, description, type, body } = fields
  const input = {
    ...(sends('title') && title.trim() && { title }),
    ...(sends('description') && { description: description.trim() }),
    ...(sends('type') && type !== 'unknown' && { type }),
    ...(sends('body') && { body }),
  }
  return detail
    ? write('memory.edit', { id: detail.star.id, revision: detail.revision, ...input })
    : write('memory.create', { project, name, ...input })
}

export function Editor({ id, draft, detail, projects }: EditorProps): ReactElement {
  const t = useMessages(drawerMessages)
  const common = useMessages(commonMessages)
  const types = useMessages(typeNames)
  const [saving, setSaving] = useState(false)
  const stored = detail ? fieldsOf(detail) : draft.was
  const current = rebased(draft, stored)
  const { fields } = current
  const changedOnDisk = differences(stored, draft.was)
  const conflicts = saving ? [] : differences(fields, stored).filter((field) => changedOnDisk.includes(field))
  const ready = !saving && fields.name.trim() !== ''

  function change(field: keyof Fields, value: string): void {
    // A conflict stays until the person settles it, however much they type.
    const was = conflicts.includes(field) ? draft.was : { ...draft.was, [field]: stored[field] }
    setDraft(id, { fields: { ...draft.fields, [field]: value }, was })
  }
  async function keepMine(): Promise<void> {
    if (!ready) return
    setSaving(true)
    const saved = await store(current, detail)
    setSaving(false)
    if (!saved) return
    setDraft(id, undefined)
    if (!detail) openMemory(saved.star.id)
  }
  function keepBoth(): void {
    const body = bothTexts({ text: fields.body, was: draft.was.body }, stored.body)
    setDraft(id, { fields: { ...draft.fields, body }, was: { ...draft.was, body: stored.body } })
  }
  const save = (): unknown => conflicts.length > 0 || keepMine()
  const cancel = (): void => discardDraft(id, draft)
  const text = (field: 'name' | 'title' | 'description' | 'body'): TextProps => ({
    label: t[field],
    placeholder: t[`${field}Hint`],
    value: fields[field],
    readOnly: saving,
    onChange: (value) => change(field, value),
    onSubmit: save,
  })
  const choices = [
    { label: t.takeTheirs, run: cancel },
    ...(conflicts.includes('body') ? [{ label: t.keepBoth, run: keepBoth }] : []),
    { label: t.keepMine, run: keepMine },
  ]
  const onDisk = (field: keyof Fields): string =>
    field === 'body' ? stored.body : `${t[field]}: ${field === 'type' ? types[stored.type] : stored[field]}`

  return (
    <>
      <div className={styles.form}>
        {!detail && !isNew(id) && <p className={styles.warning}>{t.goneWithDraft}</p>}
        {!detail && (
          <Field label={t.name}>
            <TextField autoFocus {...text('name')} />
          </Field>
        )}
        <Field label={t.title}>
          <TextField {...text('title')} />
        </Field>
        <Field label={t.description}>
          <TextField {...text('description')} />
        </Field>
        <div className={styles.pair}>
          <Field label={t.type}>
            <Select
              label={t.type}
              value={fields.type}
              options={MEMORY_TYPES.map((value) => ({ value, label: types[value] }))}
              onChange={(value) => change('type', value)}
            />
          </Field>
          {!detail && (
            <Field label={t.project}>
              <Select
                label={t.project}
                value={fields.project}
                options={projects.map((project) => ({ value: project.id, label: project.label }))}
                onChange={(value) => change('project', value)}
              />
            </Field>
          )}
        </div>
        <Field label={t.body}>
          <TextArea autoFocus={detail !== undefined} className={styles.source} {...text('body')} />
        </Field>
      </div>
      <div className={styles.footer}>
        {conflicts.length > 0 ? (
          <OtherText title={t.conflict} text={conflicts.map(onDisk).join('\n\n')} choices={choices} />
        ) : (
          <>
            <Button onClick={cancel}>{common.cancel}</Button>
            <Button variant="primary" disabled={!ready} onClick={save}>
              {detail ? common.save : t.create}
            </Button>
          </>
        )}
      </div>
    </>
  )
}
