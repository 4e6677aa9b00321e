import Anthropic from '@anthropic-ai/sdk';
import { GoogleGenAI } from '@google/genai';
import { Ollama } from 'ollama';
import OpenAI from 'openai';

export interface Heard {
  text: string;
  calls: { name: string; arguments: unknown }[];
  usage: number[];
  /** Whether the provider's end marker came. */
  finished: boolean;
  /** Sends a result for each call, with the history as the SDK gave it. */
  answer(result: string): Promise<Heard>;
}

export type Ask = (words: string, options: { url?: string; stream: boolean }) => Promise<Heard>;

export const SYSTEM = 'You run a kitchen.';
export const parameters = { type: 'object' as const, properties: { seconds: { type: 'integer' } } };
const tool = { name: 'set_timer', description: 'Sets a timer' };
const chatTools = [{ type: 'function' as const, function: { ...tool, parameters } }];
const opening = (words: string) => [
  { role: 'system', content: SYSTEM },
  { role: 'user', content: words },
];

async function collect<T>(chunks: AsyncIterable<T>) {
  const all: T[] = [];
  for await (const chunk of chunks) all.push(chunk);
  return all;
}

const openai: Ask = (words, { url, stream }) => {
  const { completions } = new OpenAI({ apiKey: 'sk-test-key', baseURL: url ? `${url}/v1` : null, maxRetries: 0 }).chat;
  const turn = async (messages: any[]): Promise<Heard> => {
    const body = { model: 'small', messages, tools: chatTools };
    const { choices, usage } = await (stream
      ? completions.stream({ ...body, stream_options: { include_usage: true } }).finalChatCompletion()
      : completions.create(body));
    const { message, finish_reason } = choices[0]!;
    const calls: any[] = message.tool_calls ?? [];
    return {
      text: message.content ?? '',
      calls: calls.map((call) => ({ name: call.function.name, arguments: JSON.parse(call.function.arguments) })),
      usage: [usage!.prompt_tokens, usage!.completion_tokens],
      finished: finish_reason === (calls.length > 0 ? 'tool_calls' : 'stop'),
      answer: (content) =>
        turn([...messages, message, ...calls.map(({ id }) => ({ role: 'tool', tool_call_id: id, content }))]),
    };
  };
  return turn(opening(words));
};

/** The second request leans on the stored first one. */
const responses: Ask = (words, { url, stream }) => {
  const client = new OpenAI({ apiKey: 'sk-test-key', baseURL: url ? `${url}/v1` : null, maxRetries: 0 });
  const turn = async (input: any, previous_response_id?: string): Promise<Heard> => {
    const tools = [{ type: 'function' as const, ...tool, parameters, strict: false }];
    const body = { model: 'small', instructions: SYSTEM, input, tools, previous_response_id };
    const { id, output, output_text, usage, status } = await (stream
      ? client.responses.stream(body).finalResponse()
      : client.responses.create(body));
    const calls = output.filter((item) => item.type === 'function_call');
    return {
      text: output_text,
      calls: calls.map((call) => ({ name: call.name, arguments: JSON.parse(call.arguments) })),
      usage: [usage!.input_tokens, usage!.output_tokens],
      finished: status === 'completed',
      answer: (output) =>
        turn(
          calls.map(({ call_id }) => ({ type: 'function_call_output', call_id, output })),
          id,
        ),
    };
  };
  return turn(words);
};

const ollama: Ask = (words, { url, stream }) => {
  const client = new Ollama({ host: url });
  const turn = async (messages: any[]): Promise<Heard> => {
    const body = { model: 'small', messages, tools: chatTools };
    const parts = stream ? await collect(await client.chat({ ...body, stream })) : [await client.chat(body)];
    const last = parts.at(-1)!;
    const text = parts.map((part) => part.message.content).join('');
    const tool_calls = parts.flatMap((part) => part.message.tool_calls ?? []);
    return {
      text,
      calls: tool_calls.map((call) => ({ name: call.function.name, arguments: call.function.arguments })),
      usage: [last.prompt_eval_count, last.eval_count],
      finished: last.done && last.done_reason === 'stop',
      answer: (content) =>
        turn([
          ...messages,
          { role: 'assistant', content: text, tool_calls },
          ...tool_calls.map(() => ({ role: 'tool', content })),
        ]),
    };
  };
  return turn(opening(words));
};

const anthropic: Ask = (words, { url, stream }) => {
  const client = new Anthropic({ apiKey: 'sk-test-key', baseURL: url ?? null, maxRetries: 0 });
  const turn = async (messages: any[]): Promise<Heard> => {
    const body = {
      model: 'small',
      max_tokens: 100,
      system: SYSTEM,
      messages,
      tools: [{ ...tool, input_schema: parameters }],
    };
    const { content, usage, stop_reason } = await (stream
      ? client.messages.stream(body).finalMessage()
      : client.messages.create(body));
    const calls = content.filter((block) => block.type === 'tool_use');
    return {
      text: content.map((block) => (block.type === 'text' ? block.text : '')).join(''),
      calls: calls.map((call) => ({ name: call.name, arguments: call.input })),
      usage: [usage.input_tokens, usage.output_tokens],
      finished: stop_reason === (calls.length > 0 ? 'tool_use' : 'end_turn'),
      answer: (result) =>
        turn([
          ...messages,
          { role: 'assistant', content },
          { role: 'user', content: calls.map(({ id }) => ({ type: 'tool_result', tool_use_id: id, content: result })) },
        ]),
    };
  };
  return turn([{ role: 'user', content: words }]);
};

const gemini: Ask = (words, { url, stream }) => {
  const { models } = new GoogleGenAI({ apiKey: 'sk-test-key', httpOptions: url ? { baseUrl: url } : undefined });
  const turn = async (contents: any[]): Promise<Heard> => {
    const tools = [{ functionDeclarations: [{ ...tool, parametersJsonSchema: parameters }] }];
    const body = { model: 'small', contents, config: { systemInstruction: SYSTEM, tools } };
    const chunks = stream
      ? await collect(await models.generateContentStream(body))
      : [await models.generateContent(body)];
    const parts = chunks.flatMap((chunk) => chunk.candidates?.[0]?.content?.parts ?? []);
    const calls = parts.flatMap((part) => part.functionCall ?? []);
    const last = chunks.at(-1)!;
    return {
      text: parts.map((part) => part.text ?? '').join(''),
      calls: calls.map((call) => ({ name: call.name!, arguments: call.args })),
      usage: [last.usageMetadata?.promptTokenCount ?? 0, last.usageMetadata?.candidatesTokenCount ?? 0],
      finished: last.candidates?.[0]?.finishReason === 'STOP',
      answer: (output) =>
        turn([
          ...contents,
          { role: 'model', parts },
          {
            role: 'user',
            parts: calls.map(({ id, name }) => ({ functionResponse: { id, name, response: { output } } })),
          },
        ]),
    };
  };
  return turn([{ role: 'user', parts: [{ text: words }] }]);
};

export const SDKS: Record<string, Ask> = { openai, 'openai responses': responses, ollama, anthropic, gemini };
