/** Rules that tell whether words send finished work back. */

const READ_CHARACTERS = 600

const BUG_REPORT =
  /\b(?:bug(?:gy|fix)?|broken?|breaks|regression|crash(?:es|ed|ing)?|fails|failing|throws|wrong|incorrect(?:ly)?|(?:hot)?fix(?:es|ed)?|no longer|stopped working|(?:not|\w+n['’]?t) (?:work|load|show|render|updat|sav)\w*)\b|\w(?:Error|Exception)\b|报错|出错|崩溃|不对|坏了|失败|有问题|不生效|不工作|算错|修复|修一下/i
/** These are fixed too, but nothing was broken. */
const TIDYING =
  /^(?:fixup!|squash!|wip\b)|\b(?:typos?|lint(?:ing)?|formatting|wording|spelling|review (?:comments|feedback))\b|错别字/i
const ASKS_FOR_MORE = /^\W*(?:(?:now|also|please|then|next),? )*(?:add|implement|create|build|show|support|feat)\b/i

export const isTidying = (text: string): boolean => TIDYING.test(text.slice(0, READ_CHARACTERS))

/** "Add a retry for when the upload fails" speaks of failure, and reports none. */
export const reportsBug = (text: string): boolean =>
  BUG_REPORT.test(text.slice(0, READ_CHARACTERS)) && !isTidying(text) && !ASKS_FOR_MORE.test(text)
