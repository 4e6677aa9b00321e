import { hash } from 'node:crypto';
import { stableStringify, truncate } from '@rehearse/core';
import {
  type Exchange,
  exchangesOf,
  type LogCheck,
  type LoggedConversation,
  type LogJudgement,
} from '@rehearse/corpus/logs';
import { findQuestion } from '@rehearse/reading';
import { correctsAssistant, gistOf, repeatsRequest } from '@rehearse/reading/user';
import { reportsError } from '../logs/results.js';

/** A distinct exchange. It holds no conversation, so that those of a large log fit in memory. */
export interface Candidate {
  /** The same for near duplicates, in this import and in later ones. */
  key: string;
  /** The same for exchanges in which the assistant was given the same. */
  situation: string;
  /** The tools that were called, and whether each worked. */
  pattern: string[];
  /** Why what happened cannot be taken as right. */
  doubt?: string;
  count: number;
  /** The conversation's place in the spool, and the exchange's in the conversation. */
  conversation: number;
  exchange: number;
}

const digest = (value: unknown): string => hash('sha1', stableStringify(value)).slice(0, 10);

/** The exchanges of a conversation in which the user said something. */
export function candidatesIn({ messages }: LoggedConversation, judgement: LogJudgement, place: number): Candidate[] {
  const exchanges = exchangesOf(messages);
  const system = messages.find(({ role }) => role === 'system')?.content;
  let story = digest(system);
  return exchanges.flatMap((exchange, index): Candidate[] => {
    const { utterance, calls, start, end, replies } = exchange;
    const gist = gistOf(utterance);
    const situation = digest([story, gist, messages[start]?.time?.slice(0, 13)]);
    story = digest([situation, exchange.reply, calls.map(({ result }) => result)]);
    if (utterance === '' || replies.length === 0) return [];

    const checks = judgement.checks.filter((check) => placesOf(check).some((at) => at >= start && at < end));
    const fault = faultIn(checks) ?? gapIn(messages.slice(0, end), start, judgement);
    const doubt = fault ?? complaintAbout(exchange, exchanges[index + 1]);
    const deeds = calls.map(({ name, arguments: given, result }) => [name, given, reportsError(result)]);
    // "Yes" with no call means nothing without the question before it.
    const asked = calls.length === 0 && index > 0 ? gistOf(findQuestion(exchanges[index - 1]?.reply ?? '') ?? '') : '';
    // A fault may lie in one reply alone. A user's complaint is about what was done, so it holds for all the twins.
    const key = digest([gist, deeds, asked, fault !== undefined]);
    const pattern = [...new Set(deeds.map(([name, , hasFailed]) => `${name}${hasFailed ? ' (failed)' : ''}`))].sort();
    return [
      {
        key,
        situation,
        pattern,
        doubt: doubt && structuredClone(doubt),
        count: 1,
        conversation: place,
        exchange: index,
      },
    ];
  });
}

function placesOf({ message_index, reading }: LogCheck): number[] {
  if (message_index !== undefined) return [message_index];
  return reading?.quotes.length ? reading.quotes.map(({ message }) => message) : (reading?.messages ?? []);
}

function faultIn(checks: readonly LogCheck[]): string | undefined {
  const fault =
    checks.find(({ passed }) => passed === false) ??
    checks.find(({ unclear, reading }) => unclear && reading?.decisive);
  return fault && `${fault.name}: ${truncate(fault.message.replace(/^message \d+: /, ''), 300)}`;
}

function gapIn(messages: LoggedConversation['messages'], start: number, { fault }: LogJudgement): string | undefined {
  if (messages.some(({ has_attachment }, index) => has_attachment && index >= start))
    return 'it came with an image or a file, which a case cannot hold';
  if (fault === undefined) return undefined;
  return `its conversation could not be judged: ${truncate(String((fault as Error).message), 200)}`;
}

function complaintAbout({ utterance, reply }: Exchange, next: Exchange | undefined): string | undefined {
  if (next === undefined) return undefined;
  const words = JSON.stringify(truncate(next.utterance, 120));
  if (correctsAssistant(next.utterance, reply.includes('?') || findQuestion(reply) !== undefined))
    return `the user corrected it: ${words}`;
  return repeatsRequest(utterance, next.utterance) ? `the user had to say it again: ${words}` : undefined;
}

/** Where the assistant did different things in one situation, only what it did most of the time is taken as right. */
export function doubtContradictions(candidates: readonly Candidate[]): void {
  const totals = new Map<string, number>();
  const trusted = candidates.filter(({ doubt }) => doubt === undefined);
  for (const { situation, count } of trusted) totals.set(situation, (totals.get(situation) ?? 0) + count);
  for (const candidate of trusted) {
    if (candidate.count * 2 <= (totals.get(candidate.situation) ?? 0))
      candidate.doubt = 'the log also shows other calls for the same words';
  }
}

/**
 * Takes one at a time from the tool that has the fewest so far, the rarest first, so that no tool is lost to a common
 * one. Within a tool, each new set of calls comes before a second of the same, and the frequent before the rest.
 */
export function sample(candidates: readonly Candidate[], limit: number): Candidate[] {
  const seen = new Map<string, number>();
  const ranked = candidates
    .toSorted((left, right) => right.count - left.count || left.key.localeCompare(right.key))
    .map((candidate) => {
      const kind = `${candidate.pattern} ${candidate.doubt === undefined}`;
      seen.set(kind, (seen.get(kind) ?? 0) + 1);
      return { candidate, rank: (seen.get(kind) as number) + (candidate.doubt === undefined ? 0 : 0.5) };
    })
    .sort((left, right) => left.rank - right.rank);
  const toolsOf = ({ pattern }: Candidate): string[] =>
    pattern.length === 0 ? [''] : [...new Set(pattern.map((name) => name.replace(' (failed)', '')))];
  const queues = new Map<string, Candidate[]>();
  for (const { candidate } of ranked.reverse())
    for (const tool of toolsOf(candidate)) (queues.get(tool) ?? queues.set(tool, []).get(tool))?.push(candidate);

  const chosen = new Set<Candidate>();
  const taken = new Map<string, number>();
  const rarestFirst = [...queues].sort(
    ([a, left], [b, right]) => Number(a === '') - Number(b === '') || left.length - right.length,
  );
  for (let round = 0; chosen.size < Math.min(limit, candidates.length); round++) {
    for (const [tool, queue] of rarestFirst) {
      while (chosen.size < limit && (taken.get(tool) ?? 0) <= round && queue.length > 0) {
        const next = queue.pop() as Candidate;
        if (chosen.has(next)) continue;
        chosen.add(next);
        for (const name of toolsOf(next)) taken.set(name, (taken.get(name) ?? 0) + 1);
      }
    }
  }
  return candidates.filter((candidate) => chosen.has(candidate));
}
