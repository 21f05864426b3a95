import { Bug, Rocket, Sparkles } from 'lucide-react'

export const CYCLE_ICONS = { initial: Rocket, bug: Bug, improvement: Sparkles }
