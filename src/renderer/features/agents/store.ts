import { create } from 'zustand'
import type { BoardOffer, ClientStatus } from '../../../api/operations/agent.ts'
import { describeProblem, type ProblemData } from '../../../core/problem.ts'
import { call } from '../../client/call.ts'

const INVITATION_DECLINED = 'agents.invitationDeclined'

interface AgentsState {
  clients: ClientStatus[] | undefined
  problem: ProblemData | undefined
  offers: BoardOffer[]
  isInvitationDeclined: boolean
}

export const useAgents = create<AgentsState>(() => ({
  clients: undefined,
  problem: undefined,
  offers: [],
  isInvitationDeclined: localStorage.getItem(INVITATION_DECLINED) !== null,
}))

export function loadClients(): Promise<void> {
  return call('agent.list', {}, null).then(
    (clients) => useAgents.setState({ clients, problem: undefined }),
    (error) => useAgents.setState({ problem: describeProblem(error) }),
  )
}

/** Nobody asked for an offer, so a failure only means that there is none. */
export async function loadOffers(): Promise<void> {
  useAgents.setState({ offers: await call('agent.offers', {}, null).catch(() => []) })
}

export function declineInvitation(): void {
  localStorage.setItem(INVITATION_DECLINED, 'true')
  useAgents.setState({ isInvitationDeclined: true })
}
