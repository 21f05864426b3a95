/** The vocabulary by which prompts are read, in English and Chinese. */

const setOf = (words: string): Set<string> => new Set(words.split(/\s+/))

/** Verbs that ask for a change, and say nothing of its subject. */
const ACTIONS = setOf(`add fix make change update remove delete rename write create implement build use move put set
  handle refactor rewrite improve replace support clean edit apply revert undo finish redo tweak adjust address
  upgrade bump migrate translate convert extract split tidy simplify enable disable optimize optimise drop`)

const FILLERS = setOf(`a an the and or but so to of for in on at with from as by up out off into about too also then now
  is are was were be been am do does did done doing have has had will would can could should shall may might must
  i me my we us our you your s t d m ll re ve don doesn didn isn won let lets please pls plz kindly just only really
  yes yeah yep yup y no nope n not ok okay k sure fine good great nice cool perfect right correct wrong alright agreed
  thanks thank thx ty lgtm sounds looks look seems like love awesome excellent exactly approved hi hello hey hmm oh
  go ahead proceed continue resume carry keep going try retry again still more less bit little instead anyway actually
  wait stop start begin work works working broken fails failing failed help want need think get take pick tackle
  one two three first second third last next other both all rest everything option options way approach plan step steps
  suggested suggestion suggestions proposed recommended said changes thing things idea ideas card cards
  commit push ship merge run rerun b c why what how when where which who there here if open pr quite mean meant recommendation
  perfectly left well much very almost yet ever`)

const ALSO_NOUNS = setOf('build upgrade merge card cards')

const BACK_REFERENCES = setOf('it its that this them those these they same above')

const CHINESE_ACTIONS =
  /修复|修改|添加|增加|新增|实现|删除|删掉|去掉|更新|重构|优化|支持|调整|处理|改成|改为|加上|[修改加写]/g
const CHINESE_BACK_REFERENCES = /这个|那个|这样|那样|这些|那些|上面|刚才|它们?/g
const CHINESE_FILLERS = new RegExp(
  [
    '[没有]问题|没错|可以|好的|是的|对的|不对|不行|不错|不用|不要|还是|继续|开始|谢谢|麻烦|帮我|帮忙|一下|一点|一次|试试|看看|看起来',
    '提交|推送|执行|运行|确认|同意|方案|建议|计划|按照|你说|第[一二三四五]+[个种步]?|下一步|然后|现在|接着|全部|剩下|为什么|怎么|什么',
    '[好行对是嗯哦请你我的了吧吗呢啊呀就都也再把给按做来去用很和并在办搞试]',
  ].join('|'),
  'g',
)
const HAN_RUNS = /\p{Script=Han}+/gu

export interface Wording {
  /** The words that say what the text is about. Chinese is taken two characters at a time. */
  subjects: string[]
  asksForChange: boolean
  refersBack: boolean
}

function pairsOf(run: string): string[] {
  return Array.from({ length: run.length - 1 }, (_, index) => run.slice(index, index + 2))
}

export function wordingOf(text: string): Wording {
  const lower = text.normalize('NFKC').toLowerCase()
  // Unicode classes take a millisecond each to compile, which plain English need not pay.
  const isAscii = !/[^\s -~]/.test(lower)
  const words: string[] =
    (isAscii ? lower.match(/[a-z\d_]+/g) : lower.replace(HAN_RUNS, ' ').match(/[\p{L}\p{N}_]+/gu)) ?? []
  const isCommon = (word: string): boolean => [FILLERS, ACTIONS, BACK_REFERENCES].some((common) => common.has(word))
  const isSubject = (word: string, index: number): boolean =>
    !/^\d+$/.test(word) && (!isCommon(word) || (words[index - 1] === 'the' && ALSO_NOUNS.has(word)))
  const chinese = isAscii
    ? []
    : [CHINESE_BACK_REFERENCES, CHINESE_ACTIONS, CHINESE_FILLERS]
        .reduce((rest, common) => rest.replace(common, ' '), lower)
        .match(HAN_RUNS)
  return {
    subjects: [
      ...words.filter(isSubject).map((word) => word.replace(/(?<=...)s$/, '')),
      ...(chinese ?? []).flatMap(pairsOf),
    ],
    asksForChange: words.some((word) => ACTIONS.has(word)) || lower.search(CHINESE_ACTIONS) >= 0,
    refersBack: words.some((word) => BACK_REFERENCES.has(word)) || lower.search(CHINESE_BACK_REFERENCES) >= 0,
  }
}

export const isAction = (word: string): boolean => ACTIONS.has(word.toLowerCase())

/** The share of one text's subjects that another text has too, from 0 to 1. */
export function sharedSubjects(text: string, other: string): number {
  const own = new Set(wordingOf(text).subjects)
  const theirs = new Set(wordingOf(other).subjects)
  return [...own].filter((word) => theirs.has(word)).length / Math.max(1, own.size)
}
