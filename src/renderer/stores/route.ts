import { create } from 'zustand'

/** Where the window is. It is kept in the address as `#/VIEW?project=ROOT&card=CARD`. */
export interface Route {
  view: string
  /** The root of the open project. A global view keeps the last one. */
  project: string | null
  /** Any reference to the open card: an id, a number or a code. */
  card: string | null
}

export const BOARD_VIEW = 'board'

function routeInAddress(): Route {
  const [view, query] = location.hash.replace(/^#\/?/, '').split('?')
  const params = new URLSearchParams(query)
  return { view: view || BOARD_VIEW, project: params.get('project'), card: params.get('card') }
}

export const useRoute = create<Route>(routeInAddress)

addEventListener('popstate', () => useRoute.setState(routeInAddress()))

export function navigate(change: Partial<Route>, entry: 'push' | 'replace' = 'push'): void {
  const current = useRoute.getState()
  const leavesProject = change.project !== undefined && current.project !== null && change.project !== current.project
  const route = { ...current, ...(leavesProject && { card: null }), ...change }
  const { view, project, card } = route
  const query = new URLSearchParams({ ...(project && { project }), ...(card && { card }) }).toString()
  const hash = `#/${view}${query && `?${query}`}`
  if (hash !== location.hash) history[`${entry}State`](null, '', hash)
  useRoute.setState(route)
}

/** Opens a card over the current view. */
export function openCard(card: string, project: string | null = useRoute.getState().project): void {
  navigate({ project, card })
}

export const closeCard = (): void => navigate({ card: null })
