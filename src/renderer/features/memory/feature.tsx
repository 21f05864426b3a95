import { Orbit } from 'lucide-react'
import { lazy, type ReactElement } from 'react'
import { defineMessages } from '../../../core/messages/catalogue.ts'
import { call } from '../../client/call.ts'
import { textsOf, useMessages } from '../../i18n/language.ts'
import type { Feature, SearchResult } from '../../registry/feature.ts'
import { navigate } from '../../stores/route.ts'
import { Button } from '../../ui/button.tsx'
import { MEMORY_VIEW, openMemory } from './state.ts'

const PALETTE_HITS = 4

const titles = defineMessages(
  { view: 'Memory', found: 'Memories', offer: 'See what your agent remembers' },
  { view: '记忆', found: '记忆', offer: '看看智能体记住了什么' },
)

async function find(query: string): Promise<SearchResult[]> {
  if (query.trim().length < 2) return []
  const hits = await call('memory.search', { query, limit: PALETTE_HITS }, null)
  return hits.map(({ id, title, excerpt }) => ({ id, title, detail: excerpt, run: () => openMemory(id) }))
}

function Offer(): ReactElement {
  return (
    <Button variant="ghost" icon={Orbit} onClick={() => navigate({ view: MEMORY_VIEW })}>
      {useMessages(titles).offer}
    </Button>
  )
}

export const feature: Feature = {
  firstRun: [Offer],
  search: { title: () => textsOf(titles).found, find },
  views: [
    {
      id: MEMORY_VIEW,
      scope: 'global',
      withoutBoard: true,
      title: () => textsOf(titles).view,
      icon: Orbit,
      order: 50,
      key: 'm',
      component: lazy(async () => ({ default: (await import('./memory-view.tsx')).MemoryView })),
    },
  ],
}
