import { type ReactElement, useEffect, useState } from 'react'
import { shorten } from '../../../../core/text.ts'
import { useMessages } from '../../../i18n/language.ts'
import { Tooltip } from '../../../ui/tooltip.tsx'
import { messages } from '../messages.ts'
import { useView } from '../state/view-state.ts'
import styles from './card.module.css'

const REST_MS = 700
const LONGEST = 600

/** Shows why a card exists when the pointer rests on it. One tooltip serves every card. */
export function OriginTip(): ReactElement | null {
  const t = useMessages(messages)
  const [tip, setTip] = useState<{ text: string; box: DOMRect } | null>(null)

  useEffect(() => {
    const listening = new AbortController()
    const options = { capture: true, passive: true, signal: listening.signal }
    let timer: ReturnType<typeof setTimeout> | undefined

    function hide(): void {
      clearTimeout(timer)
      setTip(null)
    }

    function onMove({ target, buttons }: PointerEvent): void {
      hide()
      const tile = (target as Element).closest<HTMLElement>('[data-card]')
      const { layout, menu } = useView.getState()
      const text = layout.cards.get(tile?.dataset.card ?? '')?.origin.trim()
      if (!tile || !text || buttons !== 0 || menu) return
      timer = setTimeout(() => tile.isConnected && setTip({ text, box: tile.getBoundingClientRect() }), REST_MS)
    }

    document.body.addEventListener('pointermove', onMove, options)
    document.documentElement.addEventListener('pointerleave', hide, { signal: listening.signal })
    for (const type of ['pointerdown', 'keydown', 'wheel']) addEventListener(type, hide, options)
    return () => {
      listening.abort()
      clearTimeout(timer)
    }
  }, [])

  if (!tip) return null
  const { left, top, width, height } = tip.box
  const content = (
    <span className={styles.origin}>
      <b>{t.origin}</b>
      {shorten(tip.text, LONGEST)}
    </span>
  )
  return (
    <Tooltip open side="right" content={content}>
      <span className={styles.anchor} style={{ left, top, width, height }} />
    </Tooltip>
  )
}
