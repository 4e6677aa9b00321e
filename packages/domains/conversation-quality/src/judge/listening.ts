import type { Check } from '@rehearse/core';
import { quoteOf, strayQuestionIn } from '@rehearse/reading/conduct';
import { listFirst, readingIn } from './checks.js';
import type { JudgedTurn } from './turn-checks.js';

/**
 * Catches an assistant that ignores the user and asks unrelated questions at several turns. A single question can pass
 * as engaging, since a good one need not share any word with the story.
 */
export function listeningChecks(turns: readonly JudgedTurn[]): Check[] {
  if (!turns.some(({ turn }) => turn.does?.includes('engage'))) return [];
  const asked = turns.filter(({ turn }) => turn.does?.some((move) => move === 'engage' || move === 'respond'));
  const strays = asked.flatMap(({ exchange, session }) => {
    const question = strayQuestionIn(exchange, exchange.recent);
    return question ? { session, message: exchange.index, text: quoteOf(question) } : [];
  });
  const session = strays.at(-1)?.session;
  if (session === undefined || asked.length < 2 || strays.length < asked.length) return [];
  const quotes = strays.filter((stray) => stray.session === session);
  return [
    {
      name: 'listens',
      passed: false,
      message: `it only ever asks about something else: ${listFirst(strays.map(({ text }) => `"${text}"`))}`,
      reading: readingIn(session, {
        statement: 'At least one reply is about what the user has said, and not a question on a subject of its own.',
        messages: quotes.map(({ message }) => message),
        rule: 'stray_questions',
        quotes,
      }),
    },
  ];
}
