import type { Commit } from '../board/model.ts'
import type { SessionNeed } from '../board/session.ts'

export interface ClientTask {
  key: string
  /** Empty where the client reports only a change of state. */
  text: string
  state: 'open' | 'done' | 'dropped'
}

/** What a hook shows of a session, whichever client runs it. */
export type Observation =
  /** `predecessors` are the sessions that `/clear` has replaced with this one. */
  | { type: 'start'; cleared: boolean; predecessors?: string[] }
  | { type: 'prompt'; text: string; afterCommit?: boolean }
  | { type: 'edit-ahead'; files: string[] }
  /** `recovered` says in which turn the transcript shows an edit whose own hook may have been lost. */
  | { type: 'edit'; files: string[]; recovered?: 'this-turn' | 'earlier' }
  | { type: 'shell-ahead'; command: string }
  | { type: 'shell'; command: string; output: string }
  /** `elsewhere`: in another repository, such as a submodule. */
  | { type: 'commit'; commit: Commit; files: string[]; elsewhere?: true }
  /** A call of one of Pulseboard's MCP tools is about to be made. */
  | { type: 'call-ahead'; text: string }
  /** `whole` says that the client's list has no other tasks. */
  | { type: 'tasks'; tasks: ClientTask[]; whole: boolean }
  /** A subagent was asked for. Its id is not known yet. */
  | { type: 'delegation'; role: string; title: string }
  | { type: 'subagent'; id: string; role: string; title: string; finished: boolean; message: string; log?: string }
  | { type: 'need'; kind: SessionNeed['kind']; message: string }
  /** A tool call that changes nothing on the board has ended. */
  | { type: 'activity' }
  /** `repeated`: a stop hook has already continued this turn. `running`: subagents that still work. */
  | { type: 'stop'; message: string; repeated: boolean; running: string[] }
  | { type: 'end' }

export interface Occasion {
  at: string
  /** The subagent that acts. */
  agent?: string | undefined
  /** The client's id of the turn, where it has one. */
  turn?: string | undefined
}

export type Happening<Type extends Observation['type'] = Observation['type']> = Extract<Observation, { type: Type }> &
  Occasion

/** One run of a hook. */
export interface Sighting extends Omit<Occasion, 'at'> {
  event: string
  session: string
  cwd: string
  transcript: string
  /** The client's id of the tool call, or empty. */
  call: string
  observations: Observation[]
}

export type Payload = Record<string, unknown>

export interface ClientAdapter {
  observe(payload: Payload): Observation[]
  /** The hook's output that makes the agent go on with its turn, and tells it why. */
  continueTurn(reason: string): object
}

/** A subagent has its parent's session id, so it gets one of its own to claim cards with. */
export const subagentSession = (session: string, agent: string): string => `${session}/${agent}`
