import { CircleAlert, CircleCheck, Info, TriangleAlert, X } from 'lucide-react'
import { type ReactElement, useEffect, useState } from 'react'
import { useMessages } from '../i18n/language.ts'
import { commonMessages } from '../i18n/messages.ts'
import { dismissToast, type ShownToast, useToasts } from '../stores/toasts.ts'
import { Button } from './button.tsx'
import styles from './layers.module.css'

const ICONS = { info: Info, success: CircleCheck, warning: TriangleAlert, error: CircleAlert }
const BRIEF_MS = 4000
const LONG_MS = 12_000

function ToastView({ toast }: { toast: ShownToast }): ReactElement {
  const t = useMessages(commonMessages)
  const { id, title, detail, action, tone = 'info' } = toast
  const [held, setHeld] = useState(false)
  const Icon = ICONS[tone]
  const lifetime = action || detail || tone === 'error' ? LONG_MS : BRIEF_MS

  useEffect(() => {
    if (held) return
    const timer = setTimeout(() => dismissToast(id), lifetime)
    return () => clearTimeout(timer)
  }, [id, held, lifetime])

  return (
    <li
      className={styles.toast}
      data-tone={tone}
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
      onFocus={() => setHeld(true)}
      onBlur={() => setHeld(false)}
    >
      <Icon size={16} />
      <div className={styles.toastText}>
        {title}
        {detail && <p>{detail}</p>}
      </div>
      {action && (
        <Button
          size="small"
          onClick={() => {
            dismissToast(id)
            action.run()
          }}
        >
          {action.label}
        </Button>
      )}
      <Button variant="ghost" size="small" icon={X} aria-label={t.close} onClick={() => dismissToast(id)} />
    </li>
  )
}

/** Not Radix's toast, which would take Escape away from the dialog or drag beneath it. */
export function Toasts(): ReactElement {
  const t = useMessages(commonMessages)
  const { toasts } = useToasts()
  return (
    <section className={styles.toasts} aria-label={t.notifications} aria-live="polite" data-toasts>
      <ol>
        {toasts.map((toast) => (
          <ToastView key={toast.id} toast={toast} />
        ))}
      </ol>
    </section>
  )
}
