import fs from 'node:fs'
import { homedir } from 'node:os'
import path from 'node:path'
import { Problem } from '../../core/problem.ts'
import { isDemo } from '../demo/sandbox.ts'
import { userFolder } from '../projects/user-folder.ts'

/** In the environment, so that workers see it too. */
export const otherTree = (): string | undefined => process.env.PULSEBOARD_CLAUDE_PROJECTS || undefined

/** Claude Code's `projects` folder. The demo has an invented one, and must not look at the user's. */
export function claudeProjects(): string {
  if (isDemo()) return path.join(userFolder(), 'claude', 'projects')
  return otherTree() ?? path.resolve(process.env.CLAUDE_CONFIG_DIR || path.join(homedir(), '.claude'), 'projects')
}

/** Points this process at another tree, named by its `projects` folder, its Claude folder or the home around that. */
export function useTree(named: string): void {
  const isFolder = (folder: string): boolean => fs.existsSync(folder) && fs.statSync(folder).isDirectory()
  const tree = ['.claude/projects', 'projects', ''].map((below) => path.resolve(named, below)).find(isFolder)
  if (!tree) {
    throw new Problem('not-found', `${path.resolve(named)} is not a folder.`, {
      fix: "Give --dir Claude Code's folder, such as ~/.claude, or the projects folder in it",
    })
  }
  if (tree !== claudeProjects()) process.env.PULSEBOARD_CLAUDE_PROJECTS = tree
}
