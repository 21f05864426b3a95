import { defineMessages } from '../../../core/messages/catalogue.ts'

export const messages = defineMessages(
  {
    lead: 'A connected agent keeps your boards true as it works. You see each change to its settings before it is made.',
    notInDemo: 'The demo leaves your agents alone. Connect them from the app itself.',
    connect: 'Connect',
    update: 'Update',
    remove: 'Remove',
    check: 'Check',
    checking: 'Running each piece…',
    done: 'Done',
    connectTitle: (name: string) => `Connect ${name}`,
    removeTitle: (name: string) => `Remove Pulseboard from ${name}`,
    connectText: 'These files will change. Removing Pulseboard later restores them.',
    removeText: 'These files will change. Your boards stay as they are.',
    connectedTitle: (name: string) => `${name} is connected`,
    removed: (name: string) => `Pulseboard is removed from ${name}`,
    nothingToChange: 'There is nothing to change.',
    withMcp: 'Also add the MCP server',
    mcpText: 'Optional. The agent can do the same with pb, for fewer tokens.',

    capture: 'Make cards from what agents do',
    captureText: 'An agent’s first edit makes a card from your prompt, even if the agent never calls pb.',
    strict: 'Strict mode',
    strictText: 'An agent that ends a turn with unrecorded work is asked once to record it.',
    subagents: 'Subagents',

    invite: (name: string) => `Connect ${name}, and the board follows its work by itself.`,
    inviteAny: 'Connect a coding agent, and the board follows its work by itself.',
    offer: (agent: string, folder: string) => `${agent} worked in ${folder}, which has no board.`,
    startBoard: 'Start a board',
    decline: 'No thanks',
  },
  {
    lead: '连接后，智能体工作时看板会自动保持最新。对其设置的每项更改都会先给你过目。',
    notInDemo: '演示不会改动你的智能体。请在正式应用中连接。',
    connect: '连接',
    update: '更新',
    remove: '移除',
    check: '检查',
    checking: '正在逐项运行…',
    done: '完成',
    connectTitle: (name) => `连接 ${name}`,
    removeTitle: (name) => `从 ${name} 移除 Pulseboard`,
    connectText: '将更改以下文件。以后移除 Pulseboard 时会还原。',
    removeText: '将更改以下文件。你的看板保持不变。',
    connectedTitle: (name) => `已连接 ${name}`,
    removed: (name) => `已从 ${name} 移除 Pulseboard`,
    nothingToChange: '无需更改。',
    withMcp: '同时添加 MCP 服务器',
    mcpText: '可选。智能体用 pb 也能做到，且消耗的 token 更少。',

    capture: '根据智能体的操作生成卡片',
    captureText: '即使智能体从不调用 pb，它第一次编辑文件时也会根据你的提示词生成卡片。',
    strict: '严格模式',
    strictText: '智能体结束一轮时若有未记录的工作，会被提醒一次。',
    subagents: '子智能体',

    invite: (name) => `连接 ${name}，看板就会自动跟进它的工作。`,
    inviteAny: '连接一个编程智能体，看板就会自动跟进它的工作。',
    offer: (agent, folder) => `${agent} 在 ${folder} 中工作过，但那里还没有看板。`,
    startBoard: '创建看板',
    decline: '不用了',
  },
)

export const stateNames = defineMessages(
  {
    connected: 'Connected',
    withMcp: 'Connected, with MCP',
    outdated: 'Needs an update',
    unusable: 'Its settings cannot be used',
    absent: 'Not connected',
    notFound: 'Not found on this computer',
  },
  {
    connected: '已连接',
    withMcp: '已连接，含 MCP',
    outdated: '需要更新',
    unusable: '其设置无法使用',
    absent: '未连接',
    notFound: '本机未找到',
  },
)

export const levelNames = defineMessages(
  { ok: 'Passed', warning: 'Warning', failed: 'Failed' },
  { ok: '通过', warning: '警告', failed: '失败' },
)

export const actionNames = defineMessages(
  { create: 'New', update: 'Edit', delete: 'Delete' },
  { create: '新建', update: '修改', delete: '删除' },
)

export const subagentModeNames = defineMessages(
  { off: 'Not recorded', subtask: 'As subtasks', collab: 'As cards' },
  { off: '不记录', subtask: '记为子任务', collab: '记为卡片' },
)

export const subagentModeTexts = defineMessages(
  {
    off: 'They leave no trace on the board.',
    subtask: 'Each becomes a subtask of the card in progress.',
    collab: 'Each gets a card of its own.',
  },
  {
    off: '不在看板上留下记录。',
    subtask: '每个都成为进行中卡片的子任务。',
    collab: '每个都有自己的卡片。',
  },
)
