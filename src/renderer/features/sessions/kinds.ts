import {
  Bot,
  FoldVertical,
  GitCommitHorizontal,
  type LucideIcon,
  MessageSquare,
  Orbit,
  User,
  Wrench,
} from 'lucide-react'
import type { TimelineKind } from '../../../core/memory/report.ts'

export const KINDS: Record<TimelineKind, { icon: LucideIcon; colour: string }> = {
  prompt: { icon: User, colour: 'var(--accent-text)' },
  reply: { icon: MessageSquare, colour: 'var(--text-muted)' },
  tool: { icon: Wrench, colour: 'var(--text-muted)' },
  subagent: { icon: Bot, colour: 'var(--blue)' },
  memory: { icon: Orbit, colour: 'var(--amber)' },
  commit: { icon: GitCommitHorizontal, colour: 'var(--green)' },
  compaction: { icon: FoldVertical, colour: 'var(--purple)' },
}
