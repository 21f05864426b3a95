import { calendarEntries } from '../../core/insights/calendar.ts'
import { dayIn } from '../../core/insights/days.ts'
import { metricsOf } from '../../core/insights/metrics.ts'
import { resumeCommand, sessionOfCard } from '../../core/insights/resume.ts'
import { readSession } from '../agents/session-store.ts'
import { locateBoard } from '../projects/locate.ts'
import { type Handlers, read } from './context.ts'

export { insightOperations as operations } from '../../api/operations/insight.ts'

export const handlers: Handlers<'insight'> = {
  'insight.metrics': async ({ sinceDays, timeZone }, context) =>
    metricsOf(await read(context), sinceDays, new Date().toISOString(), dayIn(timeZone)),

  'insight.resume': async ({ card }, context) => {
    const session = sessionOfCard((await read(context)).require(card))
    if (!session) return null
    const location = locateBoard(context)
    return resumeCommand(session, readSession(location, session.id)?.cwd ?? location.root, process.platform)
  },

  'insight.calendar': async ({ from, to, timeZone }, context) =>
    calendarEntries(await read(context), from, to, dayIn(timeZone)),
}
