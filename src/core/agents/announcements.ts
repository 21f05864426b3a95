import type { AnnouncedCall } from './calls.ts'
import { capturedText } from './captured-text.ts'
import type { Observation, Sighting } from './observation.ts'

const MOST_CALLS = 16
const TEXT_LENGTH = 600

/** Only a command that names Pulseboard is worth keeping. Of another it is enough to know that it runs. */
function textOf(observation: Observation): string | undefined {
  if (observation.type === 'call-ahead') return capturedText(observation.text, TEXT_LENGTH)
  if (observation.type !== 'shell-ahead' && observation.type !== 'shell') return undefined
  const start = observation.command.search(/\b(?:pb|pulseboard)\b/)
  return start < 0 ? '' : capturedText(observation.command.slice(start), TEXT_LENGTH)
}

/** The calls of a session that are under way after this hook. */
export function callsAfter(calls: AnnouncedCall[], sighting: Sighting, at: string): AnnouncedCall[] {
  const { session, agent, call: id } = sighting
  const [observation] = sighting.observations
  if (!observation) return calls
  const text = textOf(observation)
  if (observation.type === 'shell-ahead' || observation.type === 'call-ahead') {
    return [...calls, { session, agent, id, at, text: text ?? '' }].slice(-MOST_CALLS)
  }
  if (observation.type === 'need') return calls
  const isOver = observation.type === 'stop' || (observation.type === 'subagent' && observation.finished)
  return calls.filter((call) => (isOver ? call.agent !== agent : id ? call.id !== id : call.text !== text))
}
