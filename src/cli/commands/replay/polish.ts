import { polishRequest } from '../../../core/replay/polish.ts'
import { counted } from '../../../core/text.ts'
import { cardsToPolish, startPolish } from '../../../services/replay/polish.ts'
import { confirm } from '../../output/confirm.ts'
import { isTerminal, print } from '../../output/terminal.ts'

export interface PolishStart {
  cards: number
  log: string
}

/** Says what will be sent, asks if somebody is there to answer, and leaves the work to a detached process. */
export async function offerPolish(claude: string, roots: string[], agreed: boolean): Promise<PolishStart | null> {
  const projects = await Promise.all(roots.map(async (root) => ({ root, cards: await cardsToPolish(root) })))
  const cards = projects.flatMap((project) => project.cards)
  if (cards.length === 0) {
    print('There is nothing to polish: every replayed card is polished, private or changed since.', 2)
    return null
  }
  print(
    `--polish sends ${counted(cards.length, 'card')} (${polishRequest(cards).length} characters) to Claude Haiku through ${claude}, on your account.\n` +
      'Of each: the title, the start of your prompt and of the write-up, file names and commit subjects, with secrets redacted.',
    2,
  )
  if (!agreed && isTerminal(0) && isTerminal(2) && !(await confirm('Send them?'))) return null
  const chosen = projects.map((project) => ({ root: project.root, ids: project.cards.map(({ id }) => id) }))
  return { cards: cards.length, log: startPolish({ claude, projects: chosen }) }
}
