/** Rules that read a card's words. They prefer silence to a false alarm. */

const URGENT_ENGLISH = [
  /\b(?:super[- ]urgent|asap|a\.s\.a\.p|urgently)\b/gi,
  /(?<![\w-])(?:p0|sev[- ]?[01])(?![\w-])(?!\s+(?:label|tag|filter|badge|option|field|level|column)s?\b)/gi,
  /\b(?:prod|production|site|service|server|checkout|everything)(?: is|'s)? (?:down|on fire)\b(?![- ](?:page|banner|alert|notice|message))/gi,
  /\b(?:release|launch|ship)[- ]blocker\b(?! (?:label|tag|filter|list|column))/gi,
  /\bemergency (?:fix|patch|hotfix|rollback|deploy|release)\b/gi,
  /\b(?:this|it|that)(?: is|'s) (?:an? |really |very )?(?:urgent|emergency|blocker|critical bug|on fire)\b(?! (?:contact|field|exit|label))/gi,
  /^\W*(?:urgent|emergency|blocker|critical bug)\s*(?:[:：!\]—]|- )/gim,
  /\b(?:urgent|critical bug|on fire)\b(?=[^.!\n]{0,30}!)/gi,
  /\b(?:URGENT|EMERGENCY|CRITICAL BUG|ON FIRE)\b(?!_)/g,
]
const URGENT_CHINESE = [
  /紧急(?!联系|联络|出口|程度|度|通道|呼叫|按钮|标签|任务列表)|加急(?!费|配送|快递|订单|件)|十万火急|火烧眉毛/g,
  /(?:马上|立刻|立即|尽快|赶紧)(?:修|处理|解决|回滚)/g,
  /(?:线上|生产(?:环境)?|服务器?|网站)(?:已经?|全)?(?:挂了|宕机|崩了|崩溃了|瘫痪)/g,
]
/** Every pattern above needs one of these. Most titles have none, and compiling the patterns takes 2 ms. */
const MAY_BE_URGENT = /urgen|asap|a\.s|p0|sev|down|fire|blocker|emergency|critical|[\u4e00-\u9fff]/
const NEGATED_OR_SUPPOSED =
  /(?:\b(?:not|no|non|never|if|when|whenever|unless|in case)\b|n't\b)[\s-]*(?:[\w']+\s+){0,2}$|(?:不|非|没有?|无需|别|如果|假如|当)[^，。；,.\n]{0,3}$/i

/** The words that make this text urgent, or null. */
export function urgencyIn(text: string): string | null {
  if (!MAY_BE_URGENT.test(text.toLowerCase())) return null
  for (const pattern of [...URGENT_ENGLISH, ...URGENT_CHINESE]) {
    for (const match of text.matchAll(pattern)) {
      const lead = text.slice(Math.max(0, match.index - 40), match.index)
      if (!NEGATED_OR_SUPPOSED.test(lead)) return match[0].replace(/^[\s[]+|[\s:：!\]—-]+$/g, '')
    }
  }
  return null
}

/** The first that matches wins, so the specific kinds of work come before the general ones. */
const WORK_TYPES: [tag: string, pattern: RegExp][] = [
  ['security', /\b(?:xss|csrf|cve-\d+|vulnerabilit(?:y|ies)|sql injection)\b|漏洞/i],
  ['docs', /^(?:docs?\b|document\b)|\b(?:readme|documentation|changelog|docs)$|(?:文档|使用说明)$/i],
  ['test', /^tests?[:(]|\b(?:add|write|flaky|unit|e2e|integration)\b.{0,20}\btests?\b|(?:单元|集成|补充?|编写)测试/i],
  ['bug', /^(?:fix|hotfix|bug(?:fix)?[:(]|repair)(?![a-z])|\b(?:crashes|is broken|regression in)\b|^修复|报错$|崩溃$/i],
  ['perf', /^(?:perf\b|speed up\b|optimi[sz]e\b)|\b(?:too slow|faster)\b|性能|提速|卡顿/i],
  ['refactor', /^(?:refactor|rename|extract|simplify|clean ?up)\b|重构/i],
  ['chore', /^(?:chore|bump|upgrade)\b|^升级|更新依赖/i],
  ['feature', /^(?:feat|add|implement|support|introduce)\b|^(?:新增|添加|增加|实现|支持)/i],
]

export function workTypeOf(title: string): string | null {
  return WORK_TYPES.find(([, pattern]) => pattern.test(title))?.[0] ?? null
}

/** A stage of a plan, which is worked through its own cards. "Phase 2 of the login crash fix" reads the same, so `--force` exists. */
export function isPhase(card: { title: string; tags: string[] }): boolean {
  return (
    card.tags.includes('phase') ||
    /^phase\s*\d+(?![\w.-]*[a-z]{2})|^(?:第\s*[\d一二三四五六七八九十]+\s*阶段|阶段\s*[\d一二三四五六七八九十])/i.test(
      card.title,
    )
  )
}

/** Whether a title plainly lists several pieces of work. Commas and semicolons alone are ordinary prose. */
export function listsSeveralJobs(title: string): boolean {
  const numbered = /(?:^|[\s:：])\(?1(?:[)）、]|\.\s).+[\s,，;；]\(?2(?:[)）、]|\.\s)/.test(title)
  const parts = title.split(' + ')
  const isPhrase = (part: string): boolean => /\S\s+\S|[\u4e00-\u9fff]{4}/.test(part.trim())
  const isShortcut = /\b(?:ctrl|cmd|alt|shift|option|meta) \+ /i.test(title)
  return numbered || (!isShortcut && parts.length > 1 && (parts.length > 2 || parts.every(isPhrase)))
}
