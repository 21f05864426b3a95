import { Orbit } from 'lucide-react'
import { lazy } from 'react'
import { defineMessages } from '../../../core/messages/catalogue.ts'
import { call } from '../../client/call.ts'
import { textsOf } from '../../i18n/language.ts'
import type { Feature, SearchResult } from '../../registry/feature.ts'
import { MEMORY_VIEW, openMemory } from './state.ts'

const PALETTE_HITS = 4

const titles = defineMessages({ view: 'Memory', found: 'Memories' }, { view: '记忆', found: '记忆' })

async function find(query: string): Promise<SearchResult[]> {
  if (query.trim().length < 2) return []
  const hits = await call('memory.search', { query, limit: PALETTE_HITS }, null)
  return hits.map(({ id, title, excerpt }) => ({ id, title, detail: excerpt, run: () => openMemory(id) }))
}

export const feature: Feature = {
  search: { title: () => textsOf(titles).found, find },
  views: [
    {
      id: MEMORY_VIEW,
      scope: 'global',
      title: () => textsOf(titles).view,
      icon: Orbit,
      order: 50,
      key: 'm',
      component: lazy(async () => ({ default: (await import('./memory-view.tsx')).MemoryView })),
    },
  ],
}
