import { currentLanguage } from '../i18n/language.ts'
import { usePreferences } from '../stores/preferences.ts'

const prefersDark = matchMedia('(prefers-color-scheme: dark)')
const prefersStill = matchMedia('(prefers-reduced-motion: reduce)')

function apply(): void {
  const { theme, reducedMotion } = usePreferences.getState()
  const root = document.documentElement
  root.lang = currentLanguage()
  root.dataset.theme = theme === 'system' ? (prefersDark.matches ? 'dark' : 'light') : theme
  root.dataset.motion = reducedMotion || prefersStill.matches ? 'reduced' : 'full'
}

/** Keeps the page's theme, language and motion in step with the preferences and the system. */
export function followAppearance(): void {
  apply()
  usePreferences.subscribe(apply)
  for (const query of [prefersDark, prefersStill]) query.addEventListener('change', apply)
}
