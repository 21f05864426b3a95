import fs from 'node:fs'
import path from 'node:path'
import { type MemoryProject, TIERS } from '../../../core/memory/model.ts'
import { Problem } from '../../../core/problem.ts'
import { useTree } from '../../../services/transcripts/claude-folder.ts'
import { usageProblem } from '../../arguments.ts'
import { defineCommand, type Invocation, type Output } from '../../command.ts'
import { healthText, listText, showText } from './text.ts'

const options = {
  project: { value: 'NAME', help: 'With list or health: only this project, by its label or folder' },
  tier: { value: 'ORBIT', help: 'With list: only core, middle or outer' },
  'grace-days': { value: 'N', number: true, help: 'With health: how long a new memory may go unread (14)' },
  days: { value: 'N', number: true, help: 'With health: the period of the token ledger (30)' },
  all: { help: 'Leave nothing out of the text' },
  dir: { value: 'PATH', help: "Read another tree: Claude Code's folder, or the projects folder in it" },
  anonymize: { help: 'Replace every name, path and text' },
} as const

type Action = (invocation: Invocation<typeof options>) => Promise<Output>

function projectNamed(projects: MemoryProject[], name: string | undefined): string | undefined {
  if (name === undefined) return undefined
  const isNamed = ({ id, label, cwds }: MemoryProject): boolean =>
    id === name || label.toLowerCase() === name.toLowerCase() || cwds.includes(path.resolve(name))
  const project = projects.find(isNamed)
  if (project) return project.id
  throw new Problem('not-found', 'No project with memories has that name.', { fix: 'pb memory health' })
}

const list: Action = async ({ options: { project, tier, all = false }, perform }) => {
  if (tier !== undefined && !TIERS.some((own) => own === tier)) throw usageProblem(`--tier takes ${TIERS.join(', ')}.`)
  const listing = await perform('memory.list', {})
  const id = projectNamed(listing.projects, project)
  const stars = listing.stars
    .filter((star) => (!id || star.project === id) && (!tier || star.tier === tier))
    .sort((a, b) => b.readSessions - a.readSessions)
  return { json: stars.map(({ community: _, ...star }) => star), text: () => listText(listing, stars, all) }
}

const show: Action = async ({ args: [, name], options: { all = false }, perform }) => {
  if (name === undefined) throw usageProblem('Usage: pb memory show NAME')
  const detail = await perform('memory.show', {
    id: /[\\/]/.test(name) && fs.existsSync(name) ? path.resolve(name) : name,
  })
  return { json: detail, text: () => showText(detail, all) }
}

const health: Action = async ({ options: { days, all = false, ...rest }, perform }) => {
  const listing = await perform('memory.list', {})
  const { projects } = listing
  const project = projectNamed(projects, rest.project)
  const report = await perform('memory.health', { project, graceDays: rest['grace-days'] })
  const ledger = await perform('memory.ledger', { project, days })
  return {
    json: { ...report, folders: projects, ledger },
    text: () => healthText(report, ledger, projects, all) || listText(listing, [], all),
  }
}

const ACTIONS = new Map(Object.entries({ list, show, health }))

export const command = defineCommand({
  usage: 'list | show NAME | health',
  arity: [0, 2],
  details:
    'An orbit counts the sessions that read a memory: core is 4 or more, middle 1 to 3, and outer none. It needs no board.',
  options,
  examples: ['pb memory list --tier outer', 'pb memory show cart-rules', 'pb memory health --project shop'],
  async run(invocation) {
    const {
      args: [name = 'list', extra],
      options: { dir, anonymize },
    } = invocation
    const action = ACTIONS.get(name)
    if (!action) throw usageProblem(`The actions are: ${[...ACTIONS.keys()].join(', ')}.`)
    if (extra !== undefined && action !== show) throw usageProblem(`"${extra}" is one argument too many.`)
    const mask = anonymize ? new (await import('../../../services/anonymous/mask.ts')).Mask() : undefined
    if (dir !== undefined) await (mask ? mask.over(() => useTree(dir)) : useTree(dir))
    if (!mask) return action(invocation)
    const { project } = invocation.options
    return action({
      ...invocation,
      options: { ...invocation.options, project: project && mask.hide(project) },
      perform: (operation, input) => mask.around(operation, () => invocation.perform(operation, mask.reveal(input))),
    })
  },
})
