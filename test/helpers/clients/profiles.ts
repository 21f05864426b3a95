import type { Block, Failure } from '../mock-model.ts'
import type { ClientName } from './install.ts'
import { MODEL_URL } from './network.ts'

/** How to run one client against the mock, and how a model words the common actions for it. */
interface Profile {
  env: Record<string, string>
  /** Settings that it needs to start, by path under HOME. Written only where there is no such file yet. */
  files: Record<string, string>
  headless(prompt: string, flags: string[], resume: string | undefined): string[]
  /** Flags that let it edit and run commands without asking. */
  permissive(root: string): string[]
  shell(command: string): Block
  write(file: string, content: string): Block
  mcp(server: string, tool: string, input: object): Block
  usageLimit(): Failure
}

const inAnHour = () => Math.floor(Date.now() / 1000) + 3600

const claude: Profile = {
  env: {
    ANTHROPIC_BASE_URL: MODEL_URL,
    ANTHROPIC_API_KEY: 'dummy',
    CLAUDE_CODE_MAX_RETRIES: '0',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
    DISABLE_AUTOUPDATER: '1',
  },
  files: {},
  headless: (prompt, flags, resume) => [
    ...['-p', prompt, '--output-format', 'stream-json', '--verbose', ...flags],
    ...(resume ? ['--resume', resume] : []),
  ],
  permissive: () => ['--permission-mode', 'acceptEdits', '--allowedTools', 'Bash'],
  shell: (command) => ({ tool: 'Bash', input: { command } }),
  write: (file, content) => ({ tool: 'Write', input: { file_path: file, content } }),
  mcp: (server, tool, input) => ({ tool: `mcp__${server}__${tool}`, input }),
  usageLimit: () => ({
    status: 429,
    headers: {
      'retry-after': '3600',
      'anthropic-ratelimit-unified-status': 'rejected',
      'anthropic-ratelimit-unified-representative-claim': 'five_hour',
      'anthropic-ratelimit-unified-reset': String(inAnHour()),
    },
    body: { type: 'error', error: { type: 'rate_limit_error', message: 'Usage limit reached' } },
  }),
}

/** Codex's default model reaches every tool through one that runs JavaScript. */
const codexCall = (tool: string, input: unknown): Block => ({
  tool: 'exec',
  input: `text(await tools.${tool}(${JSON.stringify(input)}))`,
})

const CODEX_CONFIG = `model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features = { plugins = false, apps = false, daemon_auto_start = false }

[model_providers.mock]
name = "mock"
base_url = "${MODEL_URL}/v1"
wire_api = "responses"
env_key = "MOCK_API_KEY"
request_max_retries = 0
stream_max_retries = 0
`

const codex: Profile = {
  env: { MOCK_API_KEY: 'dummy' },
  files: { '.codex/config.toml': CODEX_CONFIG },
  headless: (prompt, flags, resume) => [
    ...['exec', '--json', '-s', 'workspace-write', ...flags],
    ...(resume ? ['resume', resume] : []),
    prompt,
  ],
  permissive: (root) => ['--add-dir', `${root}/.git`, '--dangerously-bypass-hook-trust'],
  shell: (cmd) => codexCall('exec_command', { cmd }),
  write: (file, content) => {
    const lines = content.replace(/\n$/, '').replace(/^/gm, '+')
    return codexCall('apply_patch', `*** Begin Patch\n*** Add File: ${file}\n${lines}\n*** End Patch`)
  },
  mcp: (server, tool, input) => codexCall(`mcp__${server}__${tool}`, input),
  usageLimit: () => ({
    status: 429,
    body: { error: { type: 'usage_limit_reached', message: 'Usage limit reached', resets_at: inAnHour() } },
  }),
}

const GEMINI_SETTINGS = {
  security: { auth: { selectedType: 'gemini-api-key' } },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false, maxAttempts: 1 },
  privacy: { usageStatisticsEnabled: false },
}

const gemini: Profile = {
  env: { GOOGLE_GEMINI_BASE_URL: MODEL_URL, GEMINI_API_KEY: 'dummy', GEMINI_CLI_TRUST_WORKSPACE: 'true' },
  files: { '.gemini/settings.json': `${JSON.stringify(GEMINI_SETTINGS, null, 2)}\n` },
  headless: (prompt, flags, resume) => [
    ...['-m', 'gemini-2.5-pro', '-o', 'stream-json', '-p', prompt, ...flags],
    ...(resume ? ['--resume', resume] : []),
  ],
  permissive: () => ['--approval-mode', 'yolo'],
  shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
  write: (file, content) => ({ tool: 'write_file', input: { file_path: file, content } }),
  mcp: (server, tool, input) => ({ tool: `mcp_${server}_${tool}`, input }),
  usageLimit: () => {
    const violations = [{ quotaId: 'GenerateRequestsPerDayPerProjectPerModel' }]
    const details = [{ '@type': 'type.googleapis.com/google.rpc.QuotaFailure', violations }]
    return { status: 429, body: { error: { code: 429, status: 'RESOURCE_EXHAUSTED', message: 'No quota', details } } }
  },
}

export const CLIENTS: Record<ClientName, Profile> = { claude, codex, gemini }
