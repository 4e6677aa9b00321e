import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { project } from './support.js';

export const user = (content: string) => ({ role: 'user', content });
export const says = (content: unknown) => ({ role: 'assistant', content });
export const calls = (name: string, args: object | string, result: unknown = { success: true }) => [
  {
    ...says(null),
    tool_calls: [{ function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) } }],
  },
  { role: 'tool', content: JSON.stringify(result) },
];
export const TOOLS = [
  {
    name: 'set_timer',
    parameters: { type: 'object', properties: { minutes: { type: 'integer' } }, required: ['minutes'] },
  },
  {
    name: 'send_mail',
    parameters: { type: 'object', properties: { to: { type: 'string' }, body: { type: 'string' } } },
  },
];
export const timer = (minutes: number, words = `Set a timer for ${minutes} minutes`) => [
  user(words),
  ...calls('set_timer', { minutes }),
  says(`Your timer is set for ${minutes} minutes.`),
];

/** Each conversation is its messages, a whole record, or a line as it is. */
export const logOf = (...conversations: unknown[]) =>
  conversations
    .map((own) =>
      typeof own === 'string' ? own : JSON.stringify(Array.isArray(own) ? { messages: own, tools: TOOLS } : own),
    )
    .join('\n');

export function folderWith(files: Record<string, string>) {
  const options = project('', files);
  const at = (name: string) => join(dirname(options.config), name);
  const warnings: string[] = [];
  const onWarning = ({ line, message }: any) => void warnings.push(`${line}: ${message}`);
  return { at, warnings, read: (name: string) => readFileSync(at(name), 'utf8'), options: { ...options, onWarning } };
}
