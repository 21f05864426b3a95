import { Download, Import } from 'lucide-react'
import { lazy } from 'react'
import { textsOf } from '../../i18n/language.ts'
import type { Feature } from '../../registry/feature.ts'
import { offerImport, openExport, openImport } from './open.ts'
import { titles } from './titles.ts'

const ImportBanner = lazy(async () => ({ default: (await import('./offers.tsx')).ImportBanner }))
const FirstRunOffer = lazy(async () => ({ default: (await import('./offers.tsx')).FirstRunOffer }))

export const feature: Feature = {
  boardMenu: (project) => [
    {
      id: 'import',
      title: textsOf(titles).import,
      icon: Import,
      keywords: ['WorkBoard', 'Backlog.md', 'kanban-md', 'beads', 'Obsidian'],
      run: () => openImport(project),
    },
    {
      id: 'export',
      title: textsOf(titles).export,
      icon: Download,
      keywords: ['HTML', 'Markdown', 'CSV', 'JSON'],
      run: () => openExport(project),
    },
  ],
  banners: [ImportBanner],
  firstRun: [FirstRunOffer],
  afterFolderAdded: offerImport,
}
