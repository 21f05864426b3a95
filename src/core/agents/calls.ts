/** A tool call that a hook saw coming, and that may reach the board without saying whose it is. */
export interface AnnouncedCall {
  session: string
  agent?: string | undefined
  id: string
  at: string
  text: string
}

export interface CallTrace {
  /** The client's id of the tool call. */
  id?: string
  /** The subagent, where the client says which it is. */
  agent?: string
  /** The arguments, which the announced command or tool input contains. */
  words: string[]
}

const COMPARED_LENGTH = 40

/** Without the quotes and escapes that a shell removes. */
const bare = (text: string): string => text.replace(/["'\\\s]/g, '')

/** The announcement of this call among those that could be it, which are given oldest first. */
export function announcementOf(calls: AnnouncedCall[], { id, words }: CallTrace): AnnouncedCall | undefined {
  if (id !== undefined) return calls.findLast((call) => call.id === id)
  const wanted = words.map((word) => bare(word).slice(0, COMPARED_LENGTH))
  const hasAll = ({ text }: AnnouncedCall): boolean => wanted.every((word) => bare(text).includes(word))
  // A script or a variable hides the arguments, and then the latest call is the best guess.
  return calls.findLast(({ text }) => bare(text).includes(wanted.join(''))) ?? calls.findLast(hasAll) ?? calls.at(-1)
}
