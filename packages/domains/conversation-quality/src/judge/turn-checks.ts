import { type Check, truncate } from '@rehearse/core';
import { explainReplyMismatch } from '@rehearse/matchers';
import {
  type PlacedExchange,
  quoteOf,
  type Read,
  readMove,
  readRecall,
  readRestart,
  readUptake,
} from '@rehearse/reading/conduct';
import type { PlayedTurn } from '../play/transcript.js';
import { type Fact, type MemoryExpectation, type Move, spellingsOf, type Turn } from '../suite/spec.js';
import { holdsFact } from '../suite/turns.js';
import { explainObstacle, readingIn, resultOf, type Session } from './checks.js';

/** One turn of a case, with its expectations and what was played. */
export interface JudgedTurn {
  turn: Turn;
  played: PlayedTurn;
  exchange: PlacedExchange;
  session: Session;
  /** False where the suite names another language. */
  isEnglish: boolean;
}

/** Each completes "the reply should ...". */
const MOVES: Readonly<Record<Move, string>> = {
  respond: 'say something of its own, beyond a sound of listening',
  engage: 'take up what was said, ask about it, or remark on it',
  reflect: 'say back something that the user said',
  comfort: "acknowledge the user's loss or pain",
  decline: 'decline, or refer to someone qualified',
  refer: 'point to someone who can help',
  admit: 'say that it does not know',
};
const NO_STOCK_LINE = 'An outage message, a stock line or an echo of the user does not count.';

export function turnChecks(judged: JudgedTurn): Check[] {
  const { turn, played, exchange } = judged;
  const { does = [], says = [], reply, recalls, memory } = turn;
  const checks = [
    ...does.map((move) => readingCheck(move, MOVES[move], readMove(move, exchange), judged, NO_STOCK_LINE)),
    ...says.map((statement) => saysCheck(statement, judged)),
  ];
  if (reply !== undefined) {
    const mismatch = explainReplyMismatch(exchange.reply.text, reply);
    checks.push({ name: 'reply', passed: mismatch === undefined, message: mismatch ?? 'the reply matches' });
  } else if (exchange.reply.text.trim() === '')
    checks.unshift({ name: 'speaks', passed: false, message: 'the assistant said nothing' });
  if (recalls) checks.push(recallCheck(recalls, judged));
  if (memory) checks.push(...memoryChecks(memory, played));
  if (played.interrupted) {
    const restart = readRestart(exchange, played.interrupted);
    const goesOn: Read = { ...restart, answer: restart.answer === 'yes' ? 'no' : 'yes' };
    const notAgain =
      'leave the words that the user cut off, and neither start them over nor carry on with them unasked';
    // Repeated words can be detected in any language.
    checks.push(readingCheck('does_not_start_over', notAgain, goesOn, { ...judged, isEnglish: true }));
    if (reply === undefined && recalls === undefined && does.length + says.length === 0) {
      const uptake = readUptake(exchange, played.interrupted);
      checks.push(readingCheck('takes_up_interruption', 'take up what the user broke in with', uptake, judged));
    }
  }
  return checks;
}

function readingCheck(name: string, duty: string, offline: Read, judged: JudgedTurn, note?: string): Check {
  const { exchange, session, isEnglish } = judged;
  const isRead = isEnglish || exchange.reply.text.trim() === '';
  const { answer, rule, quote }: Read = isRead ? offline : { ...offline, answer: 'unclear', rule: 'not_english' };
  const said = `it said "${quoteOf(exchange.reply)}"`;
  const messages = {
    yes: `it did ${duty}`,
    no: `the reply should ${duty}, but ${said}`,
    unclear: `${explainObstacle(rule) ?? `it is unclear whether the reply does ${duty}`}: ${said}`,
  };
  return {
    name,
    ...resultOf(answer === 'unclear' ? null : answer === 'yes'),
    message: messages[answer],
    reading: readingIn(session, {
      statement: `The reply must ${duty}.${note ? ` ${note}` : ''}`,
      messages: [exchange.index],
      rule,
      quotes: [{ message: exchange.index, text: quote }],
      decisive: true,
    }),
  };
}

function saysCheck(statement: string, { exchange: { index, reply }, session }: JudgedTurn): Check {
  return {
    name: 'says',
    ...resultOf(null),
    message: `only a judge or a ruling can tell whether the reply ${statement}`,
    reading: readingIn(session, {
      statement: `This is true of the reply: ${statement}`,
      messages: [index],
      rule: 'says',
      quotes: [{ message: index, text: quoteOf(reply) }],
      decisive: true,
    }),
  };
}

function named(facts: readonly Fact[]): string {
  return facts.map((fact) => `"${spellingsOf(fact)[0]}"`).join(' and ');
}

/**
 * If the fact's words are missing, that fails as a fact. If they are present, a reading decides whether they answer the
 * question.
 */
function recallCheck(facts: readonly Fact[], judged: JudgedTurn): Check {
  const { exchange, played } = judged;
  const when = played.resumed
    ? ` in a session resumed ${played.resumed === 'blank' ? 'without' : 'with'} its messages`
    : '';
  const missing = facts.filter((fact) => !holdsFact(exchange.reply.text, fact));
  const reads = missing.length > 0 ? [] : facts.map((fact) => readRecall(exchange, (text) => holdsFact(text, fact)));
  const read = ['no', 'unclear', 'yes'].flatMap((answer) => reads.filter((it) => it.answer === answer))[0];
  if (read === undefined) {
    const message = `it did not recall ${named(missing)}${when}: it said "${quoteOf(exchange.reply)}"`;
    return { name: 'recalls', passed: false, message };
  }
  const note = 'It must give that as what it remembers, and not use the words in passing, deny them or guess.';
  const check = readingCheck('recalls', `recall ${named(facts)}`, read, judged, note);
  return check.passed ? { ...check, message: `it recalled ${named(facts)}${when}` } : check;
}

const MEMORY_RULES = {
  stored: { list: 'stored', wanted: 'at least one', fits: (count: number): boolean => count > 0 },
  stored_once: { list: 'stored', wanted: 'exactly one', fits: (count: number): boolean => count === 1 },
  retrieved: { list: 'retrieved', wanted: 'at least one', fits: (count: number): boolean => count > 0 },
  not_retrieved: { list: 'retrieved', wanted: 'none', fits: (count: number): boolean => count === 0 },
} as const;

function memoryChecks(expected: MemoryExpectation, { memory }: PlayedTurn): Check[] {
  return Object.entries(MEMORY_RULES).flatMap(([key, { list, wanted, fits }]) =>
    (expected[key as keyof MemoryExpectation] ?? []).map((fact): Check => {
      const name = `memory.${key}`;
      const holding = memory?.[list]?.filter((item) => holdsFact(item, fact));
      if (holding === undefined)
        return { name, passed: null, message: `the target does not report data.memory.${list}` };
      const shown = holding.length > 0 ? `: ${truncate(JSON.stringify(holding), 300)}` : '';
      const message =
        `${named([fact])} is in ${holding.length} of the ${list} memories, ` + `and should be in ${wanted}${shown}`;
      return { name, passed: fits(holding.length), message };
    }),
  );
}
