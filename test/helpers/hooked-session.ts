import fs from 'node:fs'
import path from 'node:path'
import type { HookClient } from '../../src/core/agents/hook-table.ts'
import { liveSessions } from '../../src/services/agents/session-store.ts'
import { locationAt } from '../../src/services/projects/location.ts'
import type { Project, RunOptions } from './scratch.ts'

type Fields = Record<string, unknown>

const EVENTS = {
  claude: { prompt: 'UserPromptSubmit', before: 'PreToolUse', after: 'PostToolUse', stop: 'Stop', shell: 'Bash' },
  codex: { prompt: 'UserPromptSubmit', before: 'PreToolUse', after: 'PostToolUse', stop: 'Stop', shell: 'Bash' },
  gemini: {
    prompt: 'BeforeAgent',
    before: 'BeforeTool',
    after: 'AfterTool',
    stop: 'AfterAgent',
    shell: 'run_shell_command',
  },
}

export const sessionsIn = (project: Project) => liveSessions(locationAt(project.root))

/** Plays a client's side of one session: it sends that client's payloads to the real `pb hook`. */
export class HookedSession {
  readonly id: string
  readonly transcript: string
  private readonly events: (typeof EVENTS)[HookClient]
  private readonly cwd: string
  private readonly env: RunOptions['env']
  private turns = 0
  private calls = 0

  constructor(
    readonly project: Project,
    readonly client: HookClient = 'claude',
    { id = 'one', cwd = project.root, pid }: { id?: string; cwd?: string; pid?: number } = {},
  ) {
    this.id = id
    this.cwd = cwd
    this.events = EVENTS[client]
    this.env = pid ? { CLAUDE_PID: String(pid) } : {}
    this.transcript = path.join(project.scratch.home, `${id}.jsonl`)
  }

  payload(event: string, fields: Fields = {}) {
    const turn = { claude: 'prompt_id', codex: 'turn_id', gemini: 'unused' }[this.client]
    const common = {
      session_id: this.id,
      transcript_path: this.transcript,
      cwd: this.cwd,
      [turn]: `turn-${this.turns}`,
    }
    return JSON.stringify({ ...common, hook_event_name: event, ...fields })
  }

  /** Runs the hook, which must succeed, and returns what it tells the model. */
  deliver(input: string): string {
    const options = { input, cwd: this.cwd, env: this.env }
    const { status, stdout, stderr } = this.project.pb(['hook', this.client, '--verbose'], options)
    if (status !== 0 || stderr) throw new Error(`The hook exited ${status}: ${stderr}`)
    const output = stdout ? JSON.parse(stdout) : {}
    return output.hookSpecificOutput?.additionalContext ?? output.reason ?? ''
  }

  send(event: string, fields: Fields = {}) {
    return this.deliver(this.payload(event, fields))
  }

  start(source = 'startup') {
    return this.send('SessionStart', { source })
  }

  promptPayload(prompt: string) {
    this.turns++
    return this.payload(this.events.prompt, { prompt })
  }

  prompt(prompt: string) {
    return this.deliver(this.promptPayload(prompt))
  }

  stopPayload(message = 'Done.', fields: Fields = {}) {
    const field = this.client === 'gemini' ? 'prompt_response' : 'last_assistant_message'
    return this.payload(this.events.stop, { [field]: message, stop_hook_active: false, ...fields })
  }

  stop(message?: string, fields?: Fields) {
    return this.deliver(this.stopPayload(message, fields))
  }

  /** The payloads before and after one tool call. */
  call(tool: string, input: Fields, response: unknown = {}, fields: Fields = {}) {
    const id = this.client === 'gemini' ? undefined : `call-${++this.calls}`
    const call = { tool_name: tool, tool_input: input, tool_use_id: id, ...fields }
    const after = this.payload(this.events.after, { ...call, tool_response: response })
    return { id, before: this.payload(this.events.before, call), after }
  }

  editCall(file: string, fields: Fields = {}) {
    if (this.client === 'gemini') return this.call('write_file', { file_path: file }, {}, fields)
    if (this.client === 'claude') return this.call('Write', { file_path: path.resolve(this.cwd, file) }, {}, fields)
    const command = `*** Begin Patch\n*** Update File: ${file}\n+x\n*** End Patch`
    return this.call('apply_patch', { command }, 'Exit code: 0\n', fields)
  }

  /** Only the hook after the edit. */
  edit(file: string, fields: Fields = {}) {
    return this.deliver(this.editCall(file, fields).after)
  }

  /** A shell command between its two hooks. `run` does what the command does. */
  shell<Result>(command: string, run: () => Result, fields: Fields = {}) {
    const { before, after } = this.call(this.events.shell, { command }, {}, fields)
    this.deliver(before)
    const result = run()
    this.deliver(after)
    return result
  }

  /** Runs `pb` with the variables that the client gives its shell. */
  pb(...args: string[]) {
    const env = {
      claude: { CLAUDE_CODE_SESSION_ID: this.id },
      codex: { CODEX_THREAD_ID: this.id },
      gemini: { GEMINI_CLI: '1' },
    }[this.client]
    return this.project.json(args, { env, cwd: this.cwd })
  }

  turn(prompt: string, files: string[], message?: string) {
    this.prompt(prompt)
    for (const file of files) this.edit(file)
    return this.stop(message)
  }

  /** Appends a write to the session's transcript, as Claude Code logs it. */
  logWrite(file: string, { failed = false } = {}) {
    const id = `logged-${++this.calls}`
    const stamp = { timestamp: new Date().toISOString(), sessionId: this.id, cwd: this.cwd }
    const use = { type: 'tool_use', id, name: 'Write', input: { file_path: path.resolve(this.cwd, file) } }
    const result = { tool_use_id: id, type: 'tool_result', content: '', is_error: failed }
    const lines = [
      { type: 'assistant', ...stamp, message: { content: [use] } },
      { type: 'user', ...stamp, message: { content: [result] } },
    ]
    fs.appendFileSync(this.transcript, lines.map((line) => `${JSON.stringify(line)}\n`).join(''))
  }
}
