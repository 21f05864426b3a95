import { ImageOff } from 'lucide-react'
import type { Link, Nodes, Root } from 'mdast'
import { findAndReplace } from 'mdast-util-find-and-replace'
import {
  type ComponentProps,
  type ComponentType,
  createContext,
  memo,
  type ReactElement,
  type ReactNode,
  use,
} from 'react'
import renderMarkdown, { type Components } from 'react-markdown'
import remarkBreaks from 'remark-breaks'
import remarkGfm from 'remark-gfm'
import { useMessages } from '../../i18n/language.ts'
import { openCard } from '../../stores/route.ts'
import { classes } from '../../ui/classes.ts'
import styles from './markdown.module.css'
import { cardMessages } from './messages.ts'

/** Past these, a text is shown as it was typed: parsing or laying it out could hold up the window. */
const LIMITS = { length: 50_000, marks: 3_000, depth: 40 }
const MARKS = /[*_~[\]>|`\n]/g
/** The parser's time is cubic in the number of lists that one line opens. */
const DEEP_LINE = /^(?:[ \t]*(?:>|(?:[-+*]|\d+[.)])[ \t])){12}/m
const CARD_NUMBER = /(?<![\w&/#])#[1-9]\d{0,5}(?![\w#])/g
const WEB_ADDRESS = /^(https?:\/\/|mailto:)/i

function checkDepth(node: Nodes, depth = 0): void {
  if (depth > LIMITS.depth) throw new RangeError('Nested too deeply')
  if ('children' in node) for (const child of node.children) checkDepth(child, depth + 1)
}

const linkToCard = (number: string): Link => ({
  type: 'link',
  url: number,
  children: [{ type: 'text', value: number }],
})

const remarkDepth = () => (tree: Root) => checkDepth(tree)

const remarkCards = () => (tree: Root) => {
  findAndReplace(tree, [CARD_NUMBER, linkToCard], { ignore: ['link', 'linkReference'] })
}

/** Around a text that is not from a board: it draws the links that are not web addresses, and `#12` means nothing. */
export const OwnLinks = createContext<ComponentType<{ href: string; children: ReactNode }> | null>(null)

function Anchor({ href = '', children }: ComponentProps<'a'>): ReactElement {
  const OwnLink = use(OwnLinks)
  if (OwnLink && !WEB_ADDRESS.test(href)) return <OwnLink href={href}>{children}</OwnLink>
  if (/^#\d+$/.test(href)) {
    return (
      <button type="button" className={styles.card} onClick={() => openCard(href.slice(1))}>
        {children}
      </button>
    )
  }
  // The address is the title, since the link's own text can claim anything.
  return WEB_ADDRESS.test(href) ? (
    <a href={href} title={href} target="_blank" rel="noreferrer noopener">
      {children}
    </a>
  ) : (
    <span>{children}</span>
  )
}

/** Loading an image would tell its host that the card was opened. */
function UnloadedImage({ src, alt }: ComponentProps<'img'>): ReactElement {
  const t = useMessages(cardMessages)
  return (
    <span className={styles.image} title={src}>
      <ImageOff size={13} />
      {alt || t.image}
    </span>
  )
}

const COMPONENTS: Components = {
  a: Anchor,
  img: UnloadedImage,
  input: ({ checked }) => <span className={styles.tick}>{checked ? '☑' : '☐'}</span>,
}

function formatted(text: string, linksCards: boolean): ReactElement | undefined {
  if (text.length > LIMITS.length || (text.match(MARKS)?.length ?? 0) > LIMITS.marks || DEEP_LINE.test(text))
    return undefined
  try {
    const remarkPlugins = [remarkGfm, remarkDepth, ...(linksCards ? [remarkCards] : []), remarkBreaks]
    return renderMarkdown({ children: text, remarkPlugins, components: COMPONENTS })
  } catch (error) {
    if (error instanceof RangeError) return undefined
    throw error
  }
}

/** Text from a board. HTML stays text, no image loads, only web and mail links work, and `#12` opens that card. */
export const Markdown = memo(function Markdown(props: { text: string; className?: string | undefined }): ReactElement {
  return (
    <div className={classes(styles.markdown, props.className)}>
      {formatted(props.text, use(OwnLinks) === null) ?? <p className={styles.plain}>{props.text}</p>}
    </div>
  )
})
