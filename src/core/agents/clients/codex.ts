import { textIn } from '../../transcripts/records.ts'
import type { ClientAdapter, Observation, Payload } from '../observation.ts'
import { commonObservations, isOwnTool, objectIn, ownCall, question, taskList } from './payload.ts'

const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm

const filesIn = (patch: string): string[] => Array.from(patch.matchAll(PATCHED_FILE), ([, file = '']) => file.trim())

function beforeTool(tool: string, input: Payload): Observation[] {
  if (tool === 'apply_patch') return [{ type: 'edit-ahead', files: filesIn(textIn(input.command)) }]
  if (tool === 'Bash') return [{ type: 'shell-ahead', command: textIn(input.command) }]
  // The name comes with its namespace, and the task's message may be encrypted.
  if (tool.endsWith('spawn_agent')) {
    return [
      { type: 'delegation', role: '', title: textIn(input.task_name).replaceAll('_', ' ') || textIn(input.message) },
    ]
  }
  if (tool.startsWith('request_user_input')) return [question(input)]
  return isOwnTool(tool) ? [ownCall(input)] : []
}

function afterTool(tool: string, input: Payload, output: string): Observation {
  if (tool === 'Bash') return { type: 'shell', command: textIn(input.command), output }
  if (tool === 'update_plan') return taskList(input.plan, 'step')
  // The hook runs after a patch that failed, too.
  const isApplied = tool === 'apply_patch' && !/^(?:Exit code: [1-9]|apply_patch verification failed)/.test(output)
  return isApplied ? { type: 'edit', files: filesIn(textIn(input.command)) } : { type: 'activity' }
}

export const codex: ClientAdapter = {
  observe(payload) {
    const tool = textIn(payload.tool_name)
    const input = objectIn(payload.tool_input)
    if (payload.hook_event_name === 'PreToolUse') return beforeTool(tool, input)
    // This one returns before the person has answered.
    if (tool === 'request_user_input_async') return []
    if (payload.hook_event_name === 'PostToolUse') return [afterTool(tool, input, textIn(payload.tool_response))]
    return commonObservations(payload)
  },
  continueTurn: (reason) => ({ decision: 'block', reason }),
}
