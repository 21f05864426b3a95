import type { ReactElement } from 'react'
import { features } from '../registry/features.ts'
import { Boundary } from './boundary.tsx'

/** Everything that features draw in one place. */
export function Slot({ name }: { name: 'banners' | 'firstRun' | 'status' }): ReactElement[] {
  return [...features.flatMap((feature) => feature[name] ?? []).entries()].map(([position, Part]) => (
    <Boundary key={position} quiet>
      <Part />
    </Boundary>
  ))
}
