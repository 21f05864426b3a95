import { useEffect, useState } from 'react'
import type { ImportOffers } from '../../../api/operations/transfer.ts'
import { call } from '../../client/call.ts'

const NONE: ImportOffers = { boards: [], workboards: [] }

/** Asked once, not at each change of the board. An offer that cannot be made is not worth an error. */
export function useOffers(project: string | null): ImportOffers {
  const [offers, setOffers] = useState(NONE)
  useEffect(() => {
    let isCurrent = true
    call('transfer.offers', { folder: project ?? undefined }, project).then(
      (found) => isCurrent && setOffers(found),
      () => {},
    )
    return () => {
      isCurrent = false
    }
  }, [project])
  return offers
}
