export const LANGUAGES = ['en', 'zh-CN'] as const
export type Language = (typeof LANGUAGES)[number]

/** A text, or a function where it takes values or has plural forms. */
type Message = string | ((...values: never[]) => string)

export type Catalogue<Messages> = Record<Language, Messages>

type Translation<Messages> = { [Key in keyof Messages]: Messages[Key] extends string ? string : Messages[Key] }

/** One feature's texts. A missing or mistyped translation fails compilation. */
export function defineMessages<Messages extends Record<string, Message>>(
  english: Messages,
  chinese: NoInfer<Translation<Messages>>,
): Catalogue<Translation<Messages>> {
  return { en: english as Translation<Messages>, 'zh-CN': chinese }
}

export function languageFor(locale: string): Language {
  return locale.toLowerCase().startsWith('zh') ? 'zh-CN' : 'en'
}
