import { redact } from '../redact.ts'
import { oneLine, shorten } from '../text.ts'
import type { Observation } from './observation.ts'
import { spokenText } from './prompts.ts'

const LINE_LENGTH = 200
const TEXT_LENGTH = 8_000
/** A secret that straddles the limit must be seen whole to be recognised. */
const OVERLAP = 4_000

export const capturedText = (text: string, limit = TEXT_LENGTH): string =>
  text && shorten(redact(text.slice(0, limit + OVERLAP)).trim(), limit)

export const capturedLine = (text: string): string => oneLine(capturedText(text, LINE_LENGTH))

/** The observation with every text that may be stored bounded, and free of secrets. */
export function withSafeTexts(observation: Observation): Observation {
  switch (observation.type) {
    case 'prompt':
      return { ...observation, text: capturedText(spokenText(observation.text)) }
    case 'commit':
      return { ...observation, commit: { ...observation.commit, subject: capturedLine(observation.commit.subject) } }
    case 'tasks': {
      const tasks = observation.tasks.slice(0, 100)
      return {
        ...observation,
        tasks: tasks.map(({ key, text, state }) => ({ key: capturedLine(key), text: capturedLine(text), state })),
      }
    }
    case 'delegation':
      return { ...observation, title: capturedLine(observation.title) }
    case 'subagent':
      return { ...observation, title: capturedLine(observation.title), message: capturedText(observation.message) }
    case 'need':
      return { ...observation, message: capturedLine(observation.message) }
    case 'stop':
      return { ...observation, message: capturedText(observation.message) }
    default:
      return observation
  }
}
