export const HOOK_CLIENTS = ['claude', 'codex', 'gemini'] as const
export type HookClient = (typeof HOOK_CLIENTS)[number]

/** One entry of a client's hook settings. Each runs `pb hook CLIENT`, which reads the event from standard input. */
export interface HookEntry {
  event: string
  /** A regular expression over tool names. Without one, the hook runs for every occurrence of the event. */
  matcher?: string
  /** The client does not wait for it. Gemini CLI waits for every hook. */
  async?: true
  /** Gemini CLI's settings take milliseconds. */
  timeoutSeconds: number
}

/** Far above what a hook takes, so that a machine under load does not lose events. */
const timeoutSeconds = 10

const on = (event: string, ...tools: string[]): HookEntry => ({
  event,
  ...(tools.length > 0 && { matcher: `^(${tools.join('|')})$` }),
  timeoutSeconds,
})
const inBackground = (event: string): HookEntry => ({ event, async: true, timeoutSeconds })

/** A hook blocks where the model reads its answer, or where the next event depends on it. */
export const HOOK_TABLE: Record<HookClient, HookEntry[]> = {
  claude: [
    on('SessionStart'),
    on('UserPromptSubmit'),
    on(
      'PreToolUse',
      ...['Edit', 'Write', 'MultiEdit', 'NotebookEdit', 'Bash', 'PowerShell', 'Agent', 'Task'],
      ...['AskUserQuestion', 'ExitPlanMode', 'mcp__.*pulseboard.*'],
    ),
    on('PermissionRequest'),
    inBackground('PostToolUse'),
    inBackground('PostToolUseFailure'),
    inBackground('Notification'),
    on('SubagentStart'),
    on('SubagentStop'),
    on('Stop'),
    on('StopFailure'),
    on('SessionEnd'),
  ],
  codex: [
    on('SessionStart'),
    on('UserPromptSubmit'),
    on('PreToolUse', 'apply_patch', 'Bash', '.*spawn_agent', 'request_user_input.*', 'mcp__.*pulseboard.*'),
    on('PermissionRequest'),
    inBackground('PostToolUse'),
    on('SubagentStart'),
    on('SubagentStop'),
    on('Stop'),
    // Codex warns at every start about a longer one.
    { event: 'SessionEnd', timeoutSeconds: 3 },
  ],
  gemini: [
    on('SessionStart'),
    on('BeforeAgent'),
    on('BeforeTool', 'run_shell_command', 'invoke_agent', 'ask_user', 'mcp_.*pulseboard.*'),
    on(
      'AfterTool',
      ...['write_file', 'replace', 'run_shell_command', 'write_todos', 'invoke_agent', 'ask_user'],
      ...['web_fetch', 'mcp_.*'],
    ),
    on('Notification'),
    on('AfterAgent'),
    on('SessionEnd'),
  ],
}
