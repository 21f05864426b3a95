import { Tooltip } from 'radix-ui'
import type { ReactElement } from 'react'
import { features } from '../registry/features.ts'
import { useDialogs } from '../stores/dialogs.ts'
import { useRoute } from '../stores/route.ts'
import { Toasts } from '../ui/toasts.tsx'
import { Boundary } from './boundary.tsx'
import { Shell } from './shell.tsx'

function Dialogs(): ReactElement[] {
  return useDialogs().dialogs.map((dialog) => (
    <Boundary key={dialog.key} quiet>
      {dialog}
    </Boundary>
  ))
}

export function App(): ReactElement {
  const view = useRoute((route) => route.view)
  const Page = features.map(({ standalone }) => standalone?.[view]).find(Boolean) ?? Shell
  return (
    <Tooltip.Provider delayDuration={500} disableHoverableContent>
      <Boundary>
        <Page />
      </Boundary>
      <Dialogs />
      <Toasts />
    </Tooltip.Provider>
  )
}
