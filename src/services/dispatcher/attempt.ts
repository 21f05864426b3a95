import { newTurn, type Turn, tokensOf } from '../../core/dispatch/clients/adapter.ts'
import { ADAPTERS, COMMAND_LIMIT } from '../../core/dispatch/clients/index.ts'
import type { DispatchClient, Ending, Quota } from '../../core/dispatch/model.ts'
import { limitEnd } from '../../core/dispatch/quota.ts'
import { quoted } from '../../core/dispatch/verdict.ts'
import { type RunLog, Tail } from './run-log.ts'
import { SessionLog } from './session-log.ts'

/** Follows one start of a client: what it says, uses and reports of its limits. */
export class Attempt {
  readonly turn: Turn = newTurn()
  /** Seconds since it last printed anything. */
  silence = 0
  private readonly client: DispatchClient
  private readonly log: RunLog
  private readonly sessionLog: SessionLog | undefined
  private readonly loose = { stdout: new Tail(), stderr: new Tail() }
  private limitedUntil: string | null = null
  private reported = '[]'

  constructor(client: DispatchClient, log: RunLog) {
    this.client = client
    this.log = log
    this.sessionLog = client === 'codex' || client === 'gemini' ? new SessionLog(client, this.turn) : undefined
  }

  hear(line: string, stream: 'stdout' | 'stderr'): void {
    this.silence = 0
    if (this.client !== 'command' && stream === 'stdout' && line.startsWith('{')) {
      try {
        const shown = ADAPTERS[this.client].read(JSON.parse(line) as never, this.turn)
        if (shown) this.log.output(shown)
        return
      } catch {
        // It is no event that the adapter knows, so it is logged as it came.
      }
    }
    this.loose[stream].add(line)
    this.log.output(line)
  }

  tokens(): number {
    this.sessionLog?.catchUp()
    return tokensOf(this.turn)
  }

  /** What there is to tell about the client's quota since this was last asked. */
  quotaNews(): Quota | undefined {
    const { client, limitedUntil, turn } = this
    const windows = JSON.stringify(turn.windows)
    if (windows === this.reported && !limitedUntil) return undefined
    this.reported = windows
    return { client, windows: turn.windows, limitedUntil, seenAt: new Date().toISOString() }
  }

  /** Undefined if the client thinks that it has finished, which is still to be proved. */
  conclude(status: number | null): Ending | undefined {
    const { client, turn, loose } = this
    this.sessionLog?.catchUp()
    if (client === 'command') turn.message = loose.stdout.text
    if (client === 'command' ? status === COMMAND_LIMIT.status : turn.isLimited) {
      const { pauseMinutes } = client === 'command' ? COMMAND_LIMIT : ADAPTERS[client]
      this.limitedUntil = limitEnd(turn, pauseMinutes, new Date().toISOString())
      const until = new Date(this.limitedUntil).toLocaleString('sv')
      return { reason: 'limit', text: `${client} is at its usage limit, until ${until}.` }
    }
    if (status === 0 && turn.error === null) return undefined
    const how = status === null ? 'was killed' : `failed with status ${status}`
    return {
      reason: 'agent-failed',
      text: `The agent ${how}.${quoted(turn.error ?? (loose.stderr.text || loose.stdout.text))}`,
    }
  }
}
