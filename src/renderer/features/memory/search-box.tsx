import { Command } from 'cmdk'
import { Search } from 'lucide-react'
import { type KeyboardEvent, type ReactElement, useEffect, useRef, useState } from 'react'
import type { MemoryHit } from '../../../core/memory/model.ts'
import { useMessages } from '../../i18n/language.ts'
import { chordOf, handleFieldKey, isInLayer, isTyping } from '../../ui/keys.ts'
import { TIER_COLOURS } from './colours.ts'
import { Dot } from './marks.tsx'
import styles from './memory.module.css'
import { messages } from './messages.ts'
import { openMemory, useMemory } from './state.ts'

const SHOWN_HITS = 7

export function SearchBox({ hits }: { hits: MemoryHit[] | undefined }): ReactElement {
  const t = useMessages(messages)
  const { query, tab } = useMemory()
  const field = useRef<HTMLInputElement>(null)
  const [listing, setListing] = useState(false)
  // The table lists the hits itself.
  const listed = listing && tab === 'map' ? (hits?.slice(0, SHOWN_HITS) ?? []) : []

  useEffect(() => {
    function focusOnSlash(event: globalThis.KeyboardEvent): void {
      if (chordOf(event) !== '/' || isTyping(event) || isInLayer(event)) return
      event.preventDefault()
      field.current?.focus()
    }
    document.addEventListener('keydown', focusOnSlash)
    return () => document.removeEventListener('keydown', focusOnSlash)
  }, [])

  function change(text: string): void {
    useMemory.setState({ query: text })
    setListing(true)
  }
  function choose(id: string): void {
    useMemory.setState({ query: '' })
    setListing(false)
    openMemory(id)
  }

  return (
    <Command className={styles.search} label={t.search} shouldFilter={false} vimBindings={false} loop>
      <Search size={14} />
      <Command.Input
        ref={field}
        placeholder={t.search}
        maxLength={200}
        value={query}
        onValueChange={change}
        onFocus={() => setListing(true)}
        onBlur={() => setListing(false)}
        onKeyDown={(event: KeyboardEvent) => handleFieldKey(event, { onCancel: query ? () => change('') : undefined })}
      />
      <Command.List label={t.search} hidden={listed.length === 0} onMouseDown={(event) => event.preventDefault()}>
        {listed.map(({ id, title, tier, excerpt }) => (
          <Command.Item key={id} value={id} onSelect={() => choose(id)}>
            <Dot colour={TIER_COLOURS[tier]} />
            <span className="truncate">{title}</span>
            <small className="truncate">{excerpt}</small>
          </Command.Item>
        ))}
      </Command.List>
    </Command>
  )
}
