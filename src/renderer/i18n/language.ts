import { createContext, createElement, type ReactElement, type ReactNode, use } from 'react'
import type { Preferences } from '../../api/client.ts'
import type { Column } from '../../core/board/model.ts'
import { type Catalogue, type Language, languageFor } from '../../core/messages/catalogue.ts'
import { columnNameIn } from '../../core/messages/names.ts'
import { usePreferences } from '../stores/preferences.ts'

const systemLanguage = languageFor(navigator.language)
/** Nearly every component reads it, and a context costs each of them far less than a subscription would. */
const LanguageContext = createContext(systemLanguage)

const languageOf = ({ language }: Preferences): Language => (language === 'system' ? systemLanguage : language)

export function LanguageProvider({ children }: { children: ReactNode }): ReactElement {
  return createElement(LanguageContext, { value: usePreferences(languageOf) }, children)
}

export const currentLanguage = (): Language => languageOf(usePreferences.getState())

export const useLanguage = (): Language => use(LanguageContext)

export function useMessages<Messages>(catalogue: Catalogue<Messages>): Messages {
  return catalogue[useLanguage()]
}

/** `useMessages` for code outside a component. */
export function textsOf<Messages>(catalogue: Catalogue<Messages>): Messages {
  return catalogue[currentLanguage()]
}

export const columnName = (column: Pick<Column, 'name' | 'kind'>): string => columnNameIn(currentLanguage(), column)
