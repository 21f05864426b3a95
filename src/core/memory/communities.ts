import { UndirectedGraph } from 'graphology'
import louvain from 'graphology-communities-louvain'
import { groupBy } from '../grouping.ts'
import type { Community, Edge, Star } from './model.ts'

const SMALLEST_COMMUNITY = 3

interface Tie {
  source: string
  target: string
  weight: number
}

/** Kruskal's algorithm, heaviest ties first. */
function spanningTree(ties: Tie[]): [string, string][] {
  const parents = new Map<string, string>()
  const rootOf = (id: string): string => {
    let root = id
    while (parents.has(root)) root = parents.get(root) as string
    if (root !== id) parents.set(id, root)
    return root
  }
  const tree: [string, string][] = []
  for (const { source, target } of ties.toSorted((a, b) => b.weight - a.weight)) {
    const [first, second] = [rootOf(source), rootOf(target)]
    if (first === second) continue
    parents.set(second, first)
    tree.push([source, target])
  }
  return tree
}

/** Louvain without its random walk, over stars in the order of their ids, so every run finds the same groups. */
export function withCommunities(stars: Star[], edges: Edge[]): { stars: Star[]; communities: Community[] } {
  const graph = new UndirectedGraph<object, { weight: number }>()
  for (const { id } of stars) graph.addNode(id)
  for (const { source, target, weight } of edges) {
    graph.updateEdge(source, target, (known) => ({ weight: (known.weight ?? 0) + weight }))
  }
  const groupOf = louvain(graph, { randomWalk: false })
  const ties = groupBy(
    graph.mapEdges((_, { weight }, source, target) => ({ source, target, weight })),
    ({ source, target }) => (groupOf[source] === groupOf[target] ? groupOf[source] : undefined),
  )
  const groups = [...groupBy(stars, ({ id }) => groupOf[id])]
    .filter(([, members]) => members.length >= SMALLEST_COMMUNITY)
    .sort(([, a], [, b]) => b.length - a.length)
  const positions = new Map(groups.map(([group], position) => [group, position]))
  return {
    stars: stars.map((star) => ({ ...star, community: positions.get(groupOf[star.id] as number) ?? null })),
    communities: groups.map(([group, members]) => {
      const hub = members.reduce((best, star) => (graph.degree(star.id) > graph.degree(best.id) ? star : best))
      return { size: members.length, hub: hub.id, label: hub.title, tree: spanningTree(ties.get(group) ?? []) }
    }),
  }
}
