import type { Preferences } from '../../api/client.ts'
import type { Column } from '../../core/board/model.ts'
import { type Catalogue, type Language, languageFor } from '../../core/messages/catalogue.ts'
import { columnNameIn } from '../../core/messages/names.ts'
import { usePreferences } from '../stores/preferences.ts'

const languageOf = ({ language }: Preferences): Language =>
  language === 'system' ? languageFor(navigator.language) : language

export const currentLanguage = (): Language => languageOf(usePreferences.getState())

export const useLanguage = (): Language => usePreferences(languageOf)

export function useMessages<Messages>(catalogue: Catalogue<Messages>): Messages {
  return catalogue[useLanguage()]
}

/** `useMessages` for code outside a component. */
export function textsOf<Messages>(catalogue: Catalogue<Messages>): Messages {
  return catalogue[currentLanguage()]
}

export const columnName = (column: Pick<Column, 'name' | 'kind'>): string => columnNameIn(currentLanguage(), column)
