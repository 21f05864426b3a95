export const TIERS = ['core', 'middle', 'outer'] as const
/** The orbit: read by four sessions or more, by one to three, or by none. */
export type Tier = (typeof TIERS)[number]

export const CORE_SESSIONS = 4

export function tierOf(readSessions: number): Tier {
  if (readSessions >= CORE_SESSIONS) return 'core'
  return readSessions > 0 ? 'middle' : 'outer'
}

export const MEMORY_TYPES = ['user', 'feedback', 'project', 'reference'] as const
export type MemoryType = (typeof MEMORY_TYPES)[number] | 'unknown'

export const INDEX_FILE = 'MEMORY.md'

/** One of Claude Code's project folders that has memories. */
export interface MemoryProject {
  /** The folder's name, which is lossy and never shown as a path. */
  id: string
  label: string
  /** Its `memory` folder. */
  folder: string
  /** The known working folders whose name encodes to `id`. Empty once no record names one. */
  cwds: string[]
  /** Several working folders share this one memory folder. */
  collision: boolean
  /** Other projects that hold memories of the same repository: a worktree's and its main checkout's. */
  worktrees: string[]
  memories: number
}

/** Whether the index names a memory in the part that sessions are given, only after the cut, or not at all. */
export type IndexState = 'loaded' | 'past-cut' | 'missing'

export interface Star {
  /** `<project id>/<file below its memory folder>`, with forward slashes. A rename changes it. */
  id: string
  project: string
  path: string
  /** What a wikilink calls it. */
  name: string
  title: string
  description: string
  type: MemoryType
  tier: Tier
  readSessions: number
  reads: number
  lastReadAt: string | null
  editedAt: string
  /** 0 if never read; otherwise up to 1, by rank of its sessions, of which recent ones weigh more. */
  heat: number
  /** From 0 to 1, by rank of `editedAt`. */
  freshness: number
  /** An index into the communities, or null in a group of fewer than three. */
  community: number | null
  /** An orphan has neither. */
  linksIn: number
  linksOut: number
  /** Estimated. */
  tokens: number
  index: IndexState
  /** Its front matter is not valid YAML, and was read line by line. */
  invalidYaml: boolean
}

export interface Edge {
  source: string
  target: string
  /** How often the source links to the target. */
  weight: number
  crossProject: boolean
}

/** A name that links in one project lead to, and no memory has. */
export interface DanglingTarget {
  id: string
  project: string
  name: string
  /** The memories that link to it. */
  sources: string[]
}

/** Largest first. */
export interface Community {
  size: number
  /** Its best linked memory, and that one's title. */
  hub: string
  label: string
  /** Pairs of ids: a maximum spanning tree, which draws the constellation. */
  tree: [string, string][]
}

export interface MemorySummary {
  memories: number
  neverRead: number
  /** Claude Code sessions whose transcripts exist, or that read a memory. */
  sessions: number
  readingSessions: number
  reads: number
  coreReads: number
  /** The span of those sessions. */
  from: string | null
  to: string | null
}

export interface MemoryGraph {
  /** The `projects` folder that was read. */
  root: string
  projects: MemoryProject[]
  stars: Star[]
  edges: Edge[]
  dangling: DanglingTarget[]
  communities: Community[]
  summary: MemorySummary
}

export interface CardMention {
  /** The project's root. */
  project: string
  id: string
  num: number
  title: string
}

export interface Reading {
  session: string
  /** Its first prompt. Empty once the transcript is gone. */
  title: string
  hasTranscript: boolean
  reads: number
  firstAt: string
  lastAt: string
  /** The cards that the session held when it read the memory. */
  cards: CardMention[]
}

/** A link as it is written. `start` and `end` are offsets into the body, so that a view need not parse it again. */
export interface BodyLink {
  kind: 'wiki' | 'markdown'
  start: number
  end: number
  /** Without alias or heading. For a Markdown link, its decoded address. */
  name: string
  label: string
  heading: string | null
  /** Null when it dangles. */
  target: string | null
}

export type Neighbour = Pick<Star, 'id' | 'project' | 'title' | 'tier'>

export interface MemoryDetail {
  star: Star
  /** What follows the front matter, with `\n` line ends. An edit sends it back in that form. */
  body: string
  /** Of the file's bytes. */
  revision: string
  links: BodyLink[]
  linksIn: Neighbour[]
  linksOut: Neighbour[]
  /** Other memories with this name. */
  namesakes: Neighbour[]
  /** Latest first. */
  readings: Reading[]
}

export interface MemoryHit extends Neighbour {
  path: string
  /** The text around the best match. */
  excerpt: string
}

export interface TrashedMemory {
  /** What `memory.restore` takes. */
  receipt: string
  id: string
  title: string
  deletedAt: string
}
