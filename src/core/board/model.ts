/** The stored shape of a board. Times are ISO 8601 in UTC with milliseconds, so they sort as text. */

export const FORMAT_VERSION = 1

export const COLUMN_KINDS = [
  'intake',
  'backlog',
  'urgent',
  'todo',
  'active',
  'blocked',
  'review',
  'done',
  'notes',
  'discarded',
  'custom',
] as const
export type ColumnKind = (typeof COLUMN_KINDS)[number]

export const PRIORITIES = ['critical', 'mid', 'low'] as const
export type Priority = (typeof PRIORITIES)[number]

export const SERVICE_CLASSES = ['expedite', 'fixed-date', 'standard', 'intangible'] as const
export type ServiceClass = (typeof SERVICE_CLASSES)[number]

export const LINK_TYPES = ['related', 'depends-on', 'parent'] as const
export type LinkType = (typeof LINK_TYPES)[number]

export const CYCLE_KINDS = ['initial', 'bug', 'improvement'] as const
export type CycleKind = (typeof CYCLE_KINDS)[number]

export const SUBTASK_KINDS = ['fix', 'improvement', 'review', 'subagent', 'client-task'] as const
export type SubtaskKind = (typeof SUBTASK_KINDS)[number]

export const CAPTURE_KINDS = ['observed', 'replayed', 'suggested'] as const
export type CaptureKind = (typeof CAPTURE_KINDS)[number]

export const SUBAGENT_MODES = ['off', 'subtask', 'collab'] as const

export const AGENT_CLIENTS = ['claude', 'codex', 'gemini', 'agent'] as const
/** `agent` is a session whose client is unknown. */
export type AgentClient = (typeof AGENT_CLIENTS)[number]

export const AUTHORS = [...AGENT_CLIENTS, 'person', 'import', 'replay', 'outside', 'system'] as const
export type Author = (typeof AUTHORS)[number]

export interface Actor {
  by: Author
  session?: string
  /** The name under which it claims cards, which tells apart claimants that share a session. */
  name?: string
}

/**
 * When each part last changed, by keys such as `title` or `tags/api`. A part without a key is as it was created,
 * and a key without its part records a deletion. This is what lets two copies merge.
 */
export type ChangeStamps = Record<string, string>

export interface Column {
  id: string
  name: string
  kind: ColumnKind
  /** Rises along `Board.columns`. A draft keeps it so, whatever a command does to the list. */
  order: number
  /** The column at the top of the lane that this one shares. */
  stackUnder: string | null
  folded: boolean
  wipLimit: number | null
}

export interface Subtask {
  id: string
  text: string
  done: boolean
  doneAt: string | null
  /** Rises along a list of siblings. */
  order: number
  kind?: SubtaskKind
  /** Its true parent, when a merge had to show it at the top level because that parent is gone or is below it. */
  detachedFrom?: string
  children: Subtask[]
}

export interface Writeup {
  cycle: number
  kind: CycleKind
  text: string
  at: string
  /** Taken from an agent's closing message, and not yet confirmed. */
  draft: boolean
}

export interface Comment {
  id: string
  text: string
  at: string
  /** An `Author`, or a name that an import brought. */
  author: string
  session?: string
}

export interface Commit {
  sha: string
  subject: string
  at: string
}

export interface Review {
  id: string
  at: string
  skill: string
  sha: string
  effort: string
  findings: string
}

/** `related` is stored on both cards; the others on the dependent or the child only. */
export interface Link {
  type: LinkType
  id: string
  /** Where to look first in the archive; the id decides. */
  num: number
}

export interface Criterion {
  id: string
  text: string
  done: boolean
}

export interface Claim {
  session: string
  client: AgentClient
  machine: string
  at: string
  leaseMinutes: number
  /** Set by `pick`: the holder's handle, and the column to which the card returns. */
  name?: string
  from?: string
}

export interface Source {
  format: string
  /** The card's id as the source spells it. */
  id: string
  /** Identifies the card where ids repeat, or across several sources of one format. */
  key?: string
  /** The run that brought the card, so that it can be undone as one. */
  batch?: string
  /** A digest of each field as last imported, to tell local edits from the source's. */
  digests?: Record<string, string>
}

export const EVENT_TYPES = [
  'created',
  'moved',
  'reopened',
  'edited',
  'noted',
  'commented',
  'subtask-added',
  'subtask-done',
  'subtask-undone',
  'subtask-removed',
  'linked',
  'unlinked',
  'reviewed',
  'committed',
  'claimed',
  'released',
  'adopted',
  'deleted',
  'restored',
  'undone',
  'conflict',
  'renumbered',
] as const

export interface HistoryEvent extends Actor {
  at: string
  type: (typeof EVENT_TYPES)[number]
  /** Column ids, on `created` (`to` only), `moved` and `reopened`. */
  from?: string
  to?: string
  /** Why the card came back, on `reopened`. */
  cycle?: CycleKind
  /** What changed, on `edited` and `undone`; the part whose text lost, on `conflict`. */
  fields?: string[]
  /** On `conflict` the losing text, and on `renumbered` the former number. */
  text?: string
  /** On `noted`, the id that `Card.appended` lists. */
  id?: string
  via?: string
  /** On `released`, the claimant from whom the card was taken. Its later writes are refused. */
  takenFrom?: { session: string; name?: string }
}

export interface Card {
  id: string
  num: number
  code: string
  title: string
  column: string
  /** Rises from the top of a column to its bottom. */
  order: number
  priority: Priority | null
  tags: string[]
  origin: string
  notes: string
  /** The `noted` events whose texts `notes` ends with. They merge one by one, apart from the text before them. */
  appended: string[]
  subtasks: Subtask[]
  /** The current ship cycle, counted from 1. */
  cycle: number
  cycleKind: CycleKind
  writeups: Writeup[]
  comments: Comment[]
  /** Relative to the checkout with forward slashes, or absolute when outside it. */
  files: string[]
  commits: Commit[]
  reviews: Review[]
  links: Link[]
  milestone: string | null
  assignee: string | null
  serviceClass: ServiceClass
  criteria: Criterion[]
  checks: string[]
  /** A calendar day, `YYYY-MM-DD`. */
  due: string | null
  claim: Claim | null
  source: Source | null
  /** Set while the card was made by a rule and nobody has adopted it. */
  capture: CaptureKind | null
  private: boolean
  createdAt: string
  /** Rises with every change, so it also serves as the card's revision. */
  updatedAt: string
  doneAt: string | null
  deletedAt: string | null
  changed: ChangeStamps
  history: HistoryEvent[]
}

export interface BoardSettings {
  /** Make cards from what agents are seen to do. */
  capture: boolean
  /** Ask an agent that ends a turn with unrecorded work to record it. */
  strict: boolean
  subagents: (typeof SUBAGENT_MODES)[number]
  /** The id of the card that `collab` subagent cards are linked to. */
  subagentEpic: string | null
  /** Acceptance criteria that every card gets when it is started. */
  definitionOfDone: string[]
}

export const BOARD_EVENT_TYPES = ['outside-edit', 'recovered'] as const

export interface BoardEvent {
  at: string
  type: (typeof BOARD_EVENT_TYPES)[number]
  text: string
}

/** What the live file knows about one archive file, so that counting and paging need not open it. */
export interface ShardSummary {
  /** The board revision that last wrote the file. */
  rev: number
  /** No card in it was changed or finished later. */
  latest: string
  /** Cards by column id, without the deleted. */
  counts: Record<string, number>
  /** Ids of cards that have been renumbered since, with the numbers under which this file still holds them. */
  gone?: Record<string, number>
}

export interface Renumbering {
  id: string
  from: number
  to: number
  at: string
}

export interface Board {
  formatVersion: number
  id: string
  name: string
  rev: number
  createdAt: string
  updatedAt: string
  nextNum: number
  settings: BoardSettings
  columns: Column[]
  /** Ids of cards that an outside edit removed, until they are restored or the notice is dismissed. */
  dropped: string[]
  history: BoardEvent[]
  /** The latest numbers that a merge took from a card here, so that a session which knew them is stopped. */
  renumbered: Renumbering[]
  changed: ChangeStamps
  archive: Record<string, ShardSummary>
  cards: Card[]
}
