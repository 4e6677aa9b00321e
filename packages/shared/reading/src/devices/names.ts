import { parseTurn, type Situation, type Turn } from '../actions/turn.js';
import type { Layout } from './house.js';
import { vocabularyOf } from './vocabulary.js';

/** As `parseTurn`, where the "no" of a device called "No: 2 Lamp" or "No Frost Freezer" denies nothing. */
export function parseHouseTurn(situation: Situation, layout: Layout): Turn {
  const { reply, request } = situation;
  const { misleadingNames } = vocabularyOf(layout);
  if (misleadingNames.length === 0) return parseTurn(situation);
  const plain = (text: string): string => misleadingNames.reduce(withPlainName, text);
  const turn = parseTurn({ ...situation, request: plain(request), reply: plain(reply) });
  return {
    ...turn,
    clauses: turn.clauses.map((clause) => ({ ...clause, quote: reply.slice(clause.start, clause.end) })),
  };
}

/** Blanks keep every offset as it was. */
function withPlainName(text: string, name: string): string {
  const written = new RegExp(`(?<!\\p{L})${name.replace(/[^\p{L}\p{N} ]/gu, '.')}(?!\\p{L})`, 'giu');
  return text.replace(written, (found) =>
    found.replace(/\b(?:no|not|yes|never)\b[.:,]?/gi, (word) => ' '.repeat(word.length)),
  );
}
