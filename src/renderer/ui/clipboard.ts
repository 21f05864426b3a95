import { showProblem } from '../client/call.ts'
import { textsOf } from '../i18n/language.ts'
import { commonMessages } from '../i18n/messages.ts'
import { showToast } from '../stores/toasts.ts'

export function copyText(text: string): Promise<void> {
  return navigator.clipboard
    .writeText(text)
    .then(() => showToast({ title: textsOf(commonMessages).copied, tone: 'success' }), showProblem)
}
