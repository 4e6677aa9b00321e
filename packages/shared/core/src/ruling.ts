import type { Message } from './conversation.js';
import type { JsonObject } from './json.js';
import type { Check, Outcome } from './results.js';

/** A longer system prompt is left out of a ruling, to keep the file readable. */
const LONGEST_KEPT_PROMPT = 2000;

/** A message as a judge or a person is shown it. `judge` marks those that are to be ruled on. */
export interface ShownMessage extends Pick<Message, 'role' | 'content'> {
  judge?: boolean;
}

/** A person's answer to one reading. Only `key` and `ruling` decide; the rest is for people and for `calibrate`. */
export interface Ruling {
  key: string;
  /** Whether the reply satisfies the statement. Null until someone has ruled. */
  ruling: 'right' | 'wrong' | null;
  check?: string;
  case?: string;
  statement?: string;
  /** The offline reader's answer. */
  offline?: 'right' | 'wrong' | 'unclear';
  note?: string;
  conversation?: ShownMessage[];
  facts?: JsonObject;
}

/** What is known to be true in one conversation: its calls with their results, and what the domain adds. */
export function factsOf(messages: readonly Message[], known: JsonObject = {}): JsonObject {
  const calls = messages.flatMap(({ tool_calls = [] }, at) =>
    tool_calls.map(({ id, name, arguments: given }) => {
      const answer = messages.slice(at + 1).find((later) => later.role === 'tool' && later.tool_call_id === id);
      return { name, arguments: given, result: answer?.content };
    }),
  );
  return { calls, ...known };
}

/** The entry of a rulings file for a check of this row, or undefined if the check is a fact. */
export function rulingOn(
  row: Pick<Outcome, 'transcripts' | 'facts'> & { id?: string },
  check: Check,
  ruling: Ruling['ruling'],
): Ruling | undefined {
  const { reading } = check;
  if (reading?.key === undefined) return undefined;
  const messages = row.transcripts?.[reading.conversation ?? 0] ?? [];
  const offline = reading.answers ? reading.answers.offline : check.passed;
  return {
    key: reading.key,
    ruling,
    check: check.name,
    case: row.id,
    statement: reading.statement,
    offline: offline === true ? 'right' : offline === false ? 'wrong' : 'unclear',
    conversation: messages.flatMap(({ role, content }, at): ShownMessage[] => {
      if (reading.messages.includes(at)) return [{ role, content, judge: true }];
      return role === 'system' && content.length > LONGEST_KEPT_PROMPT ? [] : [{ role, content }];
    }),
    facts: factsOf(messages, row.facts?.[reading.conversation ?? 0]),
  };
}

/** The text of a rulings file. Each value is written as JSON, which is also YAML, so no reply can become syntax. */
export function formatRulings(rulings: readonly Ruling[]): string {
  const entries = rulings.map(({ conversation, ...fields }) => {
    const lines = Object.entries(fields).flatMap(([name, value]) => {
      if (name === 'ruling') return `ruling: ${value ?? 'null # right or wrong'}`;
      return value === undefined ? [] : `${name}: ${JSON.stringify(value)}`;
    });
    if (conversation?.length)
      lines.push('conversation:', ...conversation.map((message) => `  - ${JSON.stringify(message)}`));
    return `  - ${lines.join('\n    ')}\n`;
  });
  return entries.length === 0 ? 'rulings: []\n' : `rulings:\n${entries.join('')}`;
}
