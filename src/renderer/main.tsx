import './styles/base.css'
import { createRoot } from 'react-dom/client'
import { describeProblem } from '../core/problem.ts'
import { LanguageProvider } from './i18n/language.ts'
import { App } from './shell/app.tsx'
import { followAppearance } from './shell/appearance.ts'
import { connect } from './stores/live.ts'
import { ErrorState } from './ui/states.tsx'

const root = createRoot(document.getElementById('root') as HTMLElement)

followAppearance()
connect().then(
  () =>
    root.render(
      <LanguageProvider>
        <App />
      </LanguageProvider>,
    ),
  (error) => root.render(<ErrorState problem={describeProblem(error)} onRetry={() => location.reload()} />),
)
