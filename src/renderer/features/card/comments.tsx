import type { ReactElement } from 'react'
import { AUTHORS } from '../../../core/board/model.ts'
import { authorNames } from '../../../core/messages/names.ts'
import { useMessages } from '../../i18n/language.ts'
import { Button } from '../../ui/button.tsx'
import { TextArea } from '../../ui/text-field.tsx'
import { useNewText } from './add-line.tsx'
import editors from './editors.module.css'
import { Markdown } from './markdown.tsx'
import { cardMessages } from './messages.ts'
import { useOpenCard } from './open-card.ts'
import { Section, useFew } from './section.tsx'
import styles from './timeline.module.css'
import { When } from './when.tsx'

const SHOWN = 10

function Composer(): ReactElement | null {
  const t = useMessages(cardMessages)
  const { locked, write } = useOpenCard()
  const { text, change, submit } = useNewText('new-comment', (comment) => write('card.comment', { text: comment }))
  if (locked && !text) return null
  return (
    <div className={styles.composer}>
      <TextArea label={t.comment} placeholder={t.commentHint} value={text} onChange={change} onSubmit={submit} />
      <div className={editors.buttons}>
        <span className={editors.hint}>{t.commentReaches}</span>
        <Button
          size="small"
          variant={text ? 'primary' : 'secondary'}
          disabled={locked || !text.trim()}
          onClick={submit}
        >
          {t.comment}
        </Button>
      </div>
    </div>
  )
}

export function Comments(): ReactElement {
  const t = useMessages(cardMessages)
  const authors = useMessages(authorNames)
  const [comments, showAll] = useFew(useOpenCard().card.comments, SHOWN, 'last')
  const nameOf = (author: string): string => {
    const known = AUTHORS.find((name) => name === author)
    return known ? authors[known] : author
  }
  return (
    <Section title={t.comments}>
      {showAll}
      {comments.map(({ id, author, at, text }) => (
        <article key={id} className={styles.comment}>
          <p className={styles.byline}>
            <b>{nameOf(author)}</b>
            <When at={at} />
          </p>
          <Markdown text={text} />
        </article>
      ))}
      <Composer />
    </Section>
  )
}
