import { randomUUID } from 'node:crypto'

export type Block =
  | { text: string }
  /** A string as input makes a free-form tool call, which only the OpenAI protocol has. */
  | { tool: string; input: object | string; namespace?: string }

export type Api = 'anthropic' | 'openai' | 'gemini'

type StreamEvent = { type?: string; [field: string]: unknown }
/** One reply in a vendor's words: as a single body, and as server-sent events. */
type Dialect = (blocks: Block[], model: string) => { whole: object; events: StreamEvent[] }

const newId = (prefix: string) => `${prefix}_${randomUUID().replaceAll('-', '')}`

const anthropic: Dialect = (blocks, model) => {
  const content = blocks.map((block) =>
    'tool' in block
      ? { type: 'tool_use', id: newId('toolu'), name: block.tool, input: block.input }
      : { type: 'text', text: block.text },
  )
  const usage = {
    input_tokens: 100,
    cache_creation_input_tokens: 200,
    cache_read_input_tokens: 3000,
    output_tokens: 50,
  }
  const ending = { stop_reason: blocks.some((block) => 'tool' in block) ? 'tool_use' : 'end_turn', stop_sequence: null }
  const message = { id: newId('msg'), type: 'message', role: 'assistant', model, usage }
  const blockEvents = content.flatMap((block, index) => {
    const [empty, delta] = block.input
      ? [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }]
      : [{ text: '' }, { type: 'text_delta', text: block.text }]
    return [
      { type: 'content_block_start', index, content_block: { ...block, ...empty } },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ]
  })
  return {
    whole: { ...message, content, ...ending },
    events: [
      { type: 'message_start', message: { ...message, content: [], stop_reason: null } },
      ...blockEvents,
      { type: 'message_delta', delta: ending, usage: { output_tokens: usage.output_tokens } },
      { type: 'message_stop' },
    ],
  }
}

function openAiItem(block: Block) {
  if ('text' in block) {
    return { type: 'message', id: newId('msg'), role: 'assistant', content: [{ type: 'output_text', ...block }] }
  }
  const call = { call_id: newId('call'), name: block.tool, namespace: block.namespace }
  return typeof block.input === 'string'
    ? { type: 'custom_tool_call', ...call, input: block.input }
    : { type: 'function_call', ...call, arguments: JSON.stringify(block.input) }
}

const openai: Dialect = (blocks) => {
  const id = newId('resp')
  const output = blocks.map(openAiItem)
  const usage = {
    input_tokens: 1000,
    input_tokens_details: { cached_tokens: 600 },
    output_tokens: 50,
    output_tokens_details: { reasoning_tokens: 0 },
    total_tokens: 1050,
  }
  return {
    whole: { id, output, usage },
    events: [
      { type: 'response.created', response: { id } },
      ...output.map((item, index) => ({ type: 'response.output_item.done', output_index: index, item })),
      { type: 'response.completed', response: { id, usage } },
    ],
  }
}

const gemini: Dialect = (blocks) => {
  const parts = blocks.map((block) =>
    'tool' in block ? { functionCall: { name: block.tool, args: block.input } } : block,
  )
  const whole = {
    candidates: [{ index: 0, content: { role: 'model', parts }, finishReason: 'STOP' }],
    usageMetadata: { promptTokenCount: 1000, candidatesTokenCount: 50, totalTokenCount: 1050 },
  }
  return { whole, events: [whole] }
}

export const DIALECTS: Record<Api, Dialect> = { anthropic, openai, gemini }
