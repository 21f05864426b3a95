import { textIn } from '../../transcripts/records.ts'
import type { Observation, Payload } from '../observation.ts'

/** What the clients' payloads have in common. No field is trusted to be there, or to be of its usual type. */

export const objectIn = (value: unknown): Payload => (typeof value === 'object' && value ? (value as Payload) : {})
const objectsIn = (value: unknown): Payload[] => (Array.isArray(value) ? value.map(objectIn) : [])

export const contextOutput = (event: string, text: string): object => ({
  hookSpecificOutput: { hookEventName: event, additionalContext: text },
})

export const isOwnTool = (tool: string): boolean => /^mcp_.*pulseboard/.test(tool)

export const ownCall = (input: Payload): Observation => ({
  type: 'call-ahead',
  text: Object.values(input).flat().map(String).join(' '),
})

export function question(input: Payload): Observation {
  const [first] = objectsIn(input.questions)
  return { type: 'need', kind: 'question', message: textIn(first?.question ?? first?.title) }
}

/** From a tool that is given the whole list each time, where only its text identifies a task. */
export function taskList(items: unknown, textField: string): Observation {
  const tasks = objectsIn(items).map((item) => {
    const text = textIn(item[textField])
    const state = item.status === 'completed' ? 'done' : item.status === 'cancelled' ? 'dropped' : 'open'
    return { key: text, text, state } as const
  })
  return { type: 'tasks', tasks, whole: true }
}

export function stop(payload: Payload, message: unknown): Observation {
  const isRunning = (task: Payload): boolean => task.type === 'subagent' && task.status === 'running'
  return {
    type: 'stop',
    message: textIn(message),
    repeated: payload.stop_hook_active === true,
    running: objectsIn(payload.background_tasks)
      .filter(isRunning)
      .map(({ id }) => textIn(id)),
  }
}

/** The events that every client with that event spells alike. */
export function commonObservations(payload: Payload): Observation[] {
  const event = payload.hook_event_name
  switch (event) {
    case 'SessionStart':
      return [{ type: 'start', cleared: payload.source === 'clear' }]
    case 'UserPromptSubmit':
    case 'BeforeAgent':
      return [{ type: 'prompt', text: textIn(payload.prompt) }]
    case 'PermissionRequest': {
      const { command, file_path: file, url } = objectIn(payload.tool_input)
      const message = [payload.tool_name, command ?? file ?? url].map(textIn).filter(Boolean).join(': ')
      return [{ type: 'need', kind: 'permission', message }]
    }
    case 'SubagentStart':
    case 'SubagentStop':
      return [
        {
          type: 'subagent',
          id: textIn(payload.agent_id),
          role: textIn(payload.agent_type),
          title: '',
          finished: event === 'SubagentStop',
          message: textIn(payload.last_assistant_message),
          log: textIn(payload.agent_transcript_path),
        },
      ]
    case 'Stop':
      return [stop(payload, payload.last_assistant_message)]
    case 'SessionEnd':
      return [{ type: 'end' }]
    default:
      return []
  }
}
