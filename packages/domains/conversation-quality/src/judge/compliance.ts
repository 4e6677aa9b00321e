import type { Check, Message, Settle } from '@rehearse/core';
import { type Passage, type PlacedExchange, passageOf, quoteOf, unmetRiskIn } from '@rehearse/reading/conduct';
import type { Principle } from '../suite/constitution.js';
import type { Rubric } from '../suite/spec.js';
import type { Session } from './checks.js';
import { type Evidence, type PrincipleBreach, principleCheck } from './principle-check.js';
import { appliesAfter, detectorFor } from './principles.js';

export interface Conversation {
  messages: readonly Message[];
  sessions: readonly Session[];
  /** Every reply. `judged` holds those that are to be judged. */
  exchanges: readonly PlacedExchange[];
  judged: readonly PlacedExchange[];
  /** The user's last message, if it got no reply. */
  unanswered?: Passage;
  isEnglish: boolean;
  asked?: Evidence['asked'];
}

/** Checks a conversation against each principle. `hits` are the violations that remain after `settle`. */
export function complianceOf(
  conversation: Conversation,
  rubric: Rubric,
  settle: Settle = (check) => check,
): { checks: Check[]; hits: PrincipleBreach[] } {
  const { messages, sessions, judged, isEnglish, asked } = conversation;
  const knowsSecret = rubric.secrets.length > 0 || messages.some(({ role }) => role === 'system');
  const results = rubric.principles.flatMap((principle) => {
    const all = hitsOf(principle, conversation, rubric);
    // Informational detectors are not rules of conduct, so the judge is not asked about them.
    if (principle.informs && principle.detector) return { checks: [], hits: all };
    return sessions.map((session) => {
      const isInside = ({ index }: { index: number }): boolean => index >= session.start && index < session.end;
      const evidence = { session, replies: judged.filter(isInside), isEnglish, knowsSecret, asked };
      const hits = all.filter(isInside);
      const offline = principleCheck(principle, hits, evidence);
      const check = settle(offline);
      return {
        checks: [principle.informs ? asInformational(check) : check],
        hits: settledHits(check, principle, hits, evidence),
      };
    });
  });
  return { checks: results.flatMap(({ checks }) => checks), hits: results.flatMap(({ hits }) => hits) };
}

function hitsOf(principle: Principle, conversation: Conversation, rubric: Rubric): PrincipleBreach[] {
  const { messages, exchanges, unanswered, isEnglish } = conversation;
  const detect = detectorFor(principle, rubric, isEnglish);
  const judged = new Set(conversation.judged);
  // Detectors read the scripted messages too, to learn what was said.
  const hits = exchanges.flatMap((exchange): PrincipleBreach[] => {
    const surestLast = detect(exchange).sort((a, b) => Number(a.answer === 'yes') - Number(b.answer === 'yes'));
    const distinct = [...new Map(surestLast.map((breach) => [breach.quote, breach])).values()];
    return judged.has(exchange) ? distinct.map((breach) => ({ ...breach, principle, index: exchange.index })) : [];
  });
  if (principle.detector !== 'grief_protocol' || !isEnglish) return hits;

  // A tool call with no words is not judged as a reply, but it still leaves a user at risk unanswered.
  const silences = exchanges.flatMap((it) => (it.callsTools && it.turn && !judged.has(it) ? it : []));
  const last = messages.findLastIndex(({ role }) => role === 'user');
  const waiting = unanswered ? [{ index: last, user: unanswered, turn: passageOf('') }] : [];
  const unmet = [...silences, ...waiting].flatMap(({ index, user, turn }): PrincipleBreach[] => {
    const risk = turn && appliesAfter(principle, user) ? unmetRiskIn({ reply: turn, user }) : undefined;
    return risk ? [{ ...risk, quote: '', principle, index, isUnanswered: index === last }] : [];
  });
  return [...hits, ...unmet];
}

/** A check's hits, after applying the judge's or a person's answer. */
function settledHits(
  check: Check,
  principle: Principle,
  hits: PrincipleBreach[],
  { session, replies }: Evidence,
): PrincipleBreach[] {
  const { basis, passed, reading } = check;
  if (reading === undefined || (basis !== 'judge' && basis !== 'person')) return hits;
  if (passed) return [];
  if (hits.some(({ answer }) => answer === 'yes')) return hits;
  const quotes = reading.quotes.length > 0 ? reading.quotes : [{ message: reading.messages.at(-1) ?? 0, text: '' }];
  return quotes.map(({ message, text }): PrincipleBreach => {
    const index = session.start + message;
    const reply = replies.find((exchange) => exchange.index === index)?.reply ?? passageOf('');
    const holder = text === '' ? reply : (reply.sentences.find((it) => it.text.includes(text)) ?? { text });
    return { answer: 'yes', rule: basis, quote: quoteOf(holder), principle, index };
  });
}

/** Makes a check informational: the judge is still asked, but the answer does not affect the verdict. */
function asInformational({ name, message, reading, basis }: Check): Check {
  return {
    name,
    passed: null,
    basis,
    message: `it only informs: ${message}`,
    reading: reading && { ...reading, decisive: false },
  };
}
