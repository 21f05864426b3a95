import { useEffect, useState } from 'react'
import type { ResultOf } from '../../../api/operations/index.ts'
import { call } from '../../client/call.ts'

/** Asked once, not at each change of the board. An offer that cannot be made is not worth an error. */
export function useOffers<Name extends 'transfer.offers' | 'transfer.workboards'>(
  operation: Name,
  project: string | null,
): ResultOf<Name> | [] {
  const [offers, setOffers] = useState<ResultOf<Name> | []>([])
  useEffect(() => {
    let isCurrent = true
    call<'transfer.offers' | 'transfer.workboards'>(operation, {}, project).then(
      (found) => isCurrent && setOffers(found as ResultOf<Name>),
      () => {},
    )
    return () => {
      isCurrent = false
    }
  }, [operation, project])
  return offers
}
