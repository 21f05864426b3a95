import fs from 'node:fs'
import * as v from 'valibot'
import { parse } from 'yaml'
import { AGENT_CLIENTS, PRIORITIES } from '../../core/board/model.ts'
import { DAY_MS, localDay } from '../../core/dates.ts'
import { DISPATCH_CLIENTS } from '../../core/dispatch/model.ts'
import { resourceFile } from '../installation.ts'

const text = v.optional(v.string())
const texts = v.optional(v.array(v.string()), () => [])

const description = {
  title: v.string(),
  tags: texts,
  priority: v.optional(v.picklist(PRIORITIES)),
  origin: text,
  subtasks: texts,
  files: texts,
  due: v.optional(
    v.pipe(
      v.number(),
      v.transform((days) => localDay(Date.now() + days * DAY_MS)),
    ),
  ),
}

const pastCard = v.strictObject({
  ...description,
  code: text,
  notes: text,
  /** Where a card that has not shipped is now. */
  column: text,
  added: v.optional(v.number()),
  parent: text,
  milestone: text,
  after: texts,
  related: text,
  comment: text,
  ships: v.optional(
    v.array(v.strictObject({ on: v.number(), writeup: v.string(), bug: text, improve: text })),
    () => [],
  ),
})

const job = v.strictObject({
  ...description,
  writeup: v.string(),
  asks: v.optional(v.strictObject({ kind: v.picklist(['permission', 'question']), message: v.string() })),
})

const agent = v.strictObject({
  client: v.picklist(AGENT_CLIENTS),
  /** Its jobs show as runs of the dispatcher, on this client. */
  dispatchedTo: v.optional(v.picklist(DISPATCH_CLIENTS)),
  jobs: v.array(job),
})

/** A run that passed, for the card in Review that has this title. */
const pastRun = v.strictObject({
  title: v.string(),
  client: v.picklist(DISPATCH_CLIENTS),
  minutes: v.number(),
  tokens: v.number(),
  log: v.string(),
  checks: v.array(v.strictObject({ command: v.string(), seconds: v.number(), output: v.string() })),
  patch: v.string(),
})

const project = v.strictObject({
  name: v.string(),
  cards: v.array(pastCard),
  agents: v.array(agent),
  runs: v.optional(v.array(pastRun), () => []),
})

export type PastCard = v.InferOutput<typeof pastCard>
export type PastRun = v.InferOutput<typeof pastRun>
export type Job = v.InferOutput<typeof job>
export type AgentScript = v.InferOutput<typeof agent>
export type ProjectScript = v.InferOutput<typeof project>

/** The invented projects in `resources/demo`. */
export function readScripts(): ProjectScript[] {
  const names = fs.readdirSync(resourceFile('demo')).sort()
  return names.map((name) => v.parse(project, parse(fs.readFileSync(resourceFile('demo', name), 'utf8'))))
}
