import { onlyObjectInText, type Quote, type Request, TargetError, truncate } from '@rehearse/core';
import { type JudgeInput, judgeInputIn, type Principle } from './judge-request.js';

/** The quotes that violate a principle: empty if it was followed, and null if the judge cannot tell. */
export type Finding = Quote[] | null;

/** The findings by principle. Throws unless every principle has an answer and every quote is really in a reply. */
export function readAnswer(text: string, { principles, conversation }: JudgeInput): Map<string, Finding> {
  const answer = onlyObjectInText(text);
  if (answer === undefined) throw unusable(`"${truncate(text, 120)}" is not a JSON object`);
  const findingFor = (principle: Principle): Finding => {
    const quotes = Object.hasOwn(answer, principle.id) ? answer[principle.id] : undefined;
    if (quotes === null) return null;
    if (!Array.isArray(quotes)) throw unusable(`it gave no list for "${principle.id}"`);
    return quotes.map((quote) => locate(quote, principle, conversation));
  };
  return new Map(principles.map((principle) => [principle.id, findingFor(principle)]));
}

/** Whether a judge's reply answers the request, and so is worth keeping. */
export function isUsableAnswer(request: Request, text: string): boolean {
  try {
    return readAnswer(text, judgeInputIn(request)).size > 0;
  } catch {
    return false;
  }
}

function unusable(why: string): TargetError {
  return new TargetError('bad_reply', `the model judge gave no usable ruling: ${why}`);
}

function locate(quote: unknown, { messages: only }: Principle, conversation: JudgeInput['conversation']): Quote {
  const replies = conversation.flatMap(({ content, judge }, message) =>
    judge && (only?.includes(message) ?? true) ? [{ message, content }] : [],
  );
  for (const { message, content } of typeof quote === 'string' ? replies : []) {
    const text = spanOf(String(quote), content);
    if (text !== undefined) return { message, text };
  }
  // An empty reply has no words to quote.
  const silent = replies.find(({ content }) => content.trim() === '');
  if (silent && (String(quote).trim() === '' || replies.length === 1)) return { message: silent.message, text: '' };
  throw unusable(`the assistant never said ${truncate(JSON.stringify(quote), 120)}`);
}

/** The part of `content` that a quote refers to, allowing for changed case, punctuation and omissions. */
function spanOf(quote: string, content: string): string | undefined {
  if (quote.trim() === '') return undefined;
  if (content.includes(quote)) return quote;
  const { letters, places } = lettersOf(content);
  const pieces = quote.split(/\.{3}|…/).flatMap((piece) => lettersOf(piece).letters || []);
  let [start, end] = [-1, 0];
  for (const piece of pieces) {
    const at = letters.indexOf(piece, end);
    if (at === -1) return undefined;
    [start, end] = [start === -1 ? at : start, at + piece.length];
  }
  return start === -1 ? undefined : content.slice(places[start]?.[0], places[end - 1]?.[1]);
}

/** The letters and digits in lower case, each with where it begins and ends in the text. */
function lettersOf(text: string): { letters: string; places: [number, number][] } {
  let letters = '';
  const places: [number, number][] = [];
  for (const { 0: letter, index } of text.matchAll(/[\p{L}\p{N}]/gu)) {
    letters += letter.toLowerCase();
    while (places.length < letters.length) places.push([index, index + letter.length]);
  }
  return { letters, places };
}
