import { textIn, textOfParts } from '../../transcripts/records.ts'
import type { ClientAdapter, Observation, Payload } from '../observation.ts'
import { commonObservations, isOwnTool, objectIn, ownCall, question, stop, taskList } from './payload.ts'

const GAVE_UP = /^Termination Reason: (?!GOAL)/m

/** Tool events have no call id, so what a subagent was told stands for its id. */
function subagent(input: Payload, finished: boolean, message: string): Observation {
  const title = textIn(input.prompt)
  const digest = [...title.slice(0, 2_000)].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) >>> 0, 0)
  return { type: 'subagent', id: digest.toString(36), role: textIn(input.agent_name), title, finished, message }
}

function beforeTool(tool: string, input: Payload): Observation[] {
  if (tool === 'run_shell_command') return [{ type: 'shell-ahead', command: textIn(input.command) }]
  if (tool === 'invoke_agent') return [subagent(input, false, '')]
  if (tool === 'ask_user') return [question(input)]
  return isOwnTool(tool) ? [ownCall(input)] : []
}

function afterTool(tool: string, input: Payload, response: Payload): Observation[] {
  const output = textOfParts(response.llmContent)
  if (tool === 'run_shell_command') return [{ type: 'shell', command: textIn(input.command), output }]
  if (response.error) return [{ type: 'activity' }]
  if (tool === 'write_todos') return [taskList(input.todos, 'description')]
  if (tool === 'invoke_agent' && !GAVE_UP.test(output)) return [subagent(input, true, output)]
  if (tool !== 'write_file' && tool !== 'replace') return [{ type: 'activity' }]
  // Only the hook after a tool can add context, so the nudge comes with the edit's result.
  const files = [textIn(input.file_path)]
  return [
    { type: 'edit-ahead', files },
    { type: 'edit', files },
  ]
}

export const gemini: ClientAdapter = {
  observe(payload) {
    const tool = textIn(payload.tool_name)
    const input = objectIn(payload.tool_input)
    switch (payload.hook_event_name) {
      case 'BeforeTool':
        return beforeTool(tool, input)
      case 'AfterTool':
        return afterTool(tool, input, objectIn(payload.tool_response))
      case 'Notification':
        return payload.notification_type === 'ToolPermission'
          ? [{ type: 'need', kind: 'permission', message: textIn(payload.message) }]
          : []
      case 'AfterAgent':
        return [stop(payload, textIn(payload.prompt_response).replace('[no response text]', ''))]
      default:
        return commonObservations(payload)
    }
  },
  continueTurn: (reason) => ({ decision: 'block', reason }),
}
