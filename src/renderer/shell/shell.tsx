import { type ReactElement, useEffect } from 'react'
import { features, views } from '../registry/features.ts'
import { useBoard } from '../stores/board.ts'
import { useRoute } from '../stores/route.ts'
import { LoadingState } from '../ui/states.tsx'
import { useToolbarSlot } from '../ui/view-toolbar.tsx'
import { Boundary } from './boundary.tsx'

const setSlot = (slot: HTMLElement | null): void => useToolbarSlot.setState({ slot })

export function Shell(): ReactElement {
  const route = useRoute()
  const loaded = useBoard(({ header }) => header !== null)
  const view = views.find(({ id }) => id === route.view)
  useEffect(() => {
    for (const feature of features) feature.onStart?.()
  }, [])
  return (
    <main style={{ display: 'flex', flexDirection: 'column', height: '100%', background: 'var(--bg-view)' }}>
      <div ref={setSlot} style={{ display: 'flex', justifyContent: 'end', gap: 6, padding: 8 }} />
      <Boundary>{view && (loaded || view.scope === 'global') ? <view.component /> : <LoadingState />}</Boundary>
      {features
        .flatMap(({ overlays }) => overlays ?? [])
        .filter(({ when }) => when(route))
        .map((overlay) => (
          <Boundary key={overlay.id} quiet>
            <overlay.component />
          </Boundary>
        ))}
    </main>
  )
}
