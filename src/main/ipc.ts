import { ipcMain } from 'electron'
import type { Calls } from '../api/channels.ts'
import { isOwnPage } from './pages.ts'

/** An answer gets its argument as `unknown`, so it cannot be used without being checked. */
export type Answers = {
  [Channel in keyof Calls]: (argument: unknown) => ReturnType<Calls[Channel]> | Awaited<ReturnType<Calls[Channel]>>
}

export function answerCalls(answers: Answers): void {
  for (const [channel, answer] of Object.entries(answers)) {
    ipcMain.handle(channel, ({ senderFrame }, argument: unknown) => {
      if (senderFrame?.parent === null && isOwnPage(senderFrame.url)) return answer(argument)
      throw new Error(`"${channel}" is answered only for Pulseboard's own page.`)
    })
  }
}
