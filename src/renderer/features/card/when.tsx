import type { ReactElement } from 'react'
import { formatAgo, formatMoment, useNow } from '../../i18n/dates.ts'

/** How long ago, with the exact time on hover. */
export function When({ at }: { at: string }): ReactElement {
  return (
    <time dateTime={at} title={formatMoment(at)}>
      {formatAgo(at, useNow())}
    </time>
  )
}
