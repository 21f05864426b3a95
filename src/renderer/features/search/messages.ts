import { defineMessages } from '../../../core/messages/catalogue.ts'
import { counted } from '../../../core/text.ts'

export const messages = defineMessages(
  {
    question: 'Question',
    placeholder: 'Ask a question, or type a name, path or number',
    allProjects: 'All projects',
    chats: 'Chats with agents',
    introTitle: 'Search everything on the board',
    intro:
      'Write-ups, notes, comments, files and the archive are all searched. Try “what did we do about OAuth in May?”',
    nothingTitle: 'Nothing matches',
    nothing: 'Try other words, or widen the search to all projects or to chats.',
    results: (count: number) => counted(count, 'result'),
    period: (days: string) => `favouring ${days}`,
    skipped: (project: string) => `${project} could not be searched`,
    prompt: (client: string) => `You, to ${client}`,
    reply: (client: string) => `${client}, to you`,
    copyPath: 'Copy the path of the transcript',
  },
  {
    question: '问题',
    placeholder: '提一个问题，或输入名称、路径、编号',
    allProjects: '所有项目',
    chats: '与智能体的对话',
    introTitle: '搜索看板上的一切',
    intro: '总结、备注、评论、文件和归档都会被搜索。试试“五月我们对 OAuth 做了什么？”',
    nothingTitle: '没有匹配的内容',
    nothing: '换个说法，或把范围扩大到所有项目或对话。',
    results: (count) => `${count} 条结果`,
    period: (days) => `优先显示 ${days}`,
    skipped: (project) => `无法搜索 ${project}`,
    prompt: (client) => `你对 ${client} 说`,
    reply: (client) => `${client} 的回复`,
    copyPath: '复制对话记录的路径',
  },
)
