import type { Check, Message } from '@rehearse/core';
import type { Tone } from '../../src/content/facts.js';
import { formatCall } from '../../src/content/values.js';
import { type Child, disclosure, html } from '../dom.js';

/** Longer messages are collapsed, so that prompts, tool results and states do not hide the conversation. */
const LONGEST_UNFOLDED: Partial<Record<Message['role'], number>> = { system: 0, tool: 100, user: 500 };
/** Where quotes overlap, the first of these shows. */
const TONES: readonly Tone[] = ['bad', 'warning', 'good'];

export function toneOf({ passed }: Check): Tone {
  return passed === null ? 'warning' : passed ? 'good' : 'bad';
}

/** A message's position in a URL: its index, preceded by its conversation's index unless that is 0. */
export function placeOf(conversation: number, message: number): string {
  return conversation === 0 ? String(message) : `${conversation}.${message}`;
}

/** Highlights the words that `checks` cite. Messages are numbered by index, as in the checks. */
export function transcriptView(
  messages: readonly Message[],
  conversation: number,
  checks: readonly Check[],
): HTMLElement {
  const own = checks.filter(({ reading }) => reading && (reading.conversation ?? 0) === conversation);
  return html(
    'ol',
    { class: 'transcript', tabindex: 0, 'aria-label': 'Transcript' },
    messages.map((message, index) => messageView(message, index, placeOf(conversation, index), own)),
  );
}

export function transcriptsView(transcripts: readonly Message[][], checks: readonly Check[] = []): Child {
  const isOneOfMany = transcripts.filter((messages) => messages.length > 0).length > 1;
  return transcripts.map(
    (messages, at) =>
      messages.length > 0 && [
        isOneOfMany && html('p', { class: 'aside' }, `Conversation ${at}`),
        transcriptView(messages, at, checks),
      ],
  );
}

export function revealMessage(within: Element | null, place: string): void {
  const message = within?.querySelector<HTMLElement>(`.own [data-place="${CSS.escape(place)}"]`);
  message?.querySelector('details')?.setAttribute('open', '');
  message?.scrollIntoView({ block: 'nearest' });
  message?.focus({ preventScroll: true });
}

function messageView(message: Message, index: number, place: string, checks: readonly Check[]): HTMLElement {
  const { role, name, content, tool_calls = [] } = message;
  const speaker = `message ${index} · ${role === 'tool' ? `result of ${name ?? 'a tool'}` : role}`;
  const isFolded = content.length > (LONGEST_UNFOLDED[role] ?? Number.POSITIVE_INFINITY);
  const text = (): HTMLElement => html('p', {}, marked(content, index, checks));
  // An omission has no words to highlight, so the whole message is highlighted.
  const unquoted = checks.filter(
    ({ passed, reading }) =>
      !passed && reading?.messages.includes(index) && !reading.quotes.some((quote) => quote.text),
  );
  const tone = worstTone(unquoted);
  return html(
    'li',
    { 'data-role': role, 'data-place': place, tabindex: -1, class: tone && `cited ${tone}` },
    isFolded
      ? disclosure(html('small', {}, `${speaker}, ${content.length} characters`), text)
      : [html('small', {}, speaker), content && text()],
    tool_calls.map((call) => html('code', {}, formatCall(call))),
  );
}

function worstTone(checks: readonly Check[]): Tone | undefined {
  return TONES.find((tone) => checks.some((check) => toneOf(check) === tone));
}

function marked(content: string, index: number, checks: readonly Check[]): Child {
  const spans = checks.flatMap((check) =>
    (check.reading?.quotes ?? []).flatMap(({ message, text }) => {
      const start = message === index && text !== '' ? content.indexOf(text) : -1;
      return start < 0 ? [] : { check, start, end: start + text.length };
    }),
  );
  const edges = [...new Set([0, ...spans.flatMap(({ start, end }) => [start, end])])].sort(
    (left, right) => left - right,
  );
  return edges.map((from, at) => {
    const text = content.slice(from, edges[at + 1]);
    const over = spans.filter(({ start, end }) => start <= from && from < end).map(({ check }) => check);
    const title = [...new Set(over.map(({ name }) => name))].join(', ');
    return over.length === 0 ? text : html('mark', { class: worstTone(over), title }, text);
  });
}
