import path from 'node:path'
import { Project, Scratch } from './scratch.ts'

/** A bare repository with one commit of code, and as many machines as are asked for, each with its own HOME. */
export class Team {
  readonly server = new Scratch().folder('shop.git')

  constructor() {
    this.server.git('init', '-q', '--bare', '-b', 'main')
    new Scratch().repository().git('push', '-q', this.server.root, 'main')
  }

  clone(url = this.server.root) {
    const scratch = new Scratch()
    scratch.folder('.').git('clone', '-q', url, 'shop')
    return new Project(scratch, path.join(scratch.home, 'shop'))
  }

  /** Clones that all share one board, which the first one fills. */
  async synced(count: number, fill: (first: Project) => unknown = () => {}, url?: string) {
    const clones = Array.from({ length: count }, () => this.clone(url))
    clones[0].json(['init'])
    await fill(clones[0])
    for (const clone of clones) clone.json(['sync', '--yes'])
    return clones
  }

  /** Every byte that was ever pushed. */
  everythingPushed() {
    return this.server.git('log', '--all', '--patch')
  }
}
