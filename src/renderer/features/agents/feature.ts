import { Bot, Radar } from 'lucide-react'
import { lazy } from 'react'
import { transport } from '../../client/transport.ts'
import { textsOf } from '../../i18n/language.ts'
import type { Feature, SettingsSection } from '../../registry/feature.ts'
import { openSettings } from '../settings/open.ts'
import { titles } from './titles.ts'

const AgentsSection = lazy(async () => ({ default: (await import('./agents-section.tsx')).AgentsSection }))
const RecordingSection = lazy(async () => ({ default: (await import('./recording-section.tsx')).RecordingSection }))
const Suggestion = lazy(async () => ({ default: (await import('./suggestion.tsx')).Suggestion }))
const FirstRunSuggestion = lazy(async () => ({ default: (await import('./suggestion.tsx')).FirstRunSuggestion }))

const recording: SettingsSection = {
  id: 'recording',
  title: () => textsOf(titles).recording,
  icon: Radar,
  scope: 'project',
  component: RecordingSection,
}

/** Only the desktop app edits the settings of other programs. */
export const feature: Feature = transport.desktop
  ? {
      settings: [
        { id: 'agents', title: () => textsOf(titles).agents, icon: Bot, scope: 'global', component: AgentsSection },
        recording,
      ],
      commands: () => [
        {
          id: 'connect-agent',
          title: textsOf(titles).connect,
          icon: Bot,
          keywords: ['setup', 'doctor', 'claude', 'codex', 'gemini', 'cursor', 'kiro', 'mcp'],
          run: () => openSettings('agents'),
        },
      ],
      banners: [Suggestion],
      firstRun: [FirstRunSuggestion],
    }
  : { settings: [recording] }
