import { TextSearch } from 'lucide-react'
import { lazy } from 'react'
import { call } from '../../client/call.ts'
import { textsOf } from '../../i18n/language.ts'
import type { Feature, SearchResult } from '../../registry/feature.ts'
import { openCard, type Route } from '../../stores/route.ts'
import { titles } from './titles.ts'

const PALETTE_HITS = 8

const SearchView = lazy(async () => ({ default: (await import('./search-view.tsx')).SearchView }))

async function find(question: string, { project }: Route): Promise<SearchResult[]> {
  if (!project || question.trim() === '') return []
  const { hits } = await call('recall.search', { question, limit: PALETTE_HITS }, project)
  return hits
    .filter((hit) => hit.kind === 'card')
    .map(({ num, title, passage }) => ({
      id: `card-${num}`,
      prefix: `#${num}`,
      title,
      detail: passage,
      run: () => openCard(String(num), project),
    }))
}

export const feature: Feature = {
  search: { title: () => textsOf(titles).matches, find },
  views: [
    {
      id: 'recall',
      scope: 'project',
      title: () => textsOf(titles).recall,
      icon: TextSearch,
      order: 40,
      key: 'r',
      component: SearchView,
    },
  ],
}
