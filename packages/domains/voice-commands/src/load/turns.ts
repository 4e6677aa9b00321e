import type { Matcher } from '@rehearse/matchers';
import type { Turn } from '../spec.js';
import { expectsSomething, readLimits, readReplyMatcher, readTurn, type Scope } from './expectation.js';
import { TURN_KEYS, type WrittenCase, type WrittenTurn } from './schema.js';

/** Turn keys that may also be set on a conversation, where they apply to every turn. */
const SHARED_KEYS: readonly string[] = ['allow', 'never'];

/** The turns of a case, each with the words that the user says. */
export function readTurns(written: WrittenCase, scope: Scope): Turn[] {
  const { site } = scope;
  const finalChecks = readFinalChecks(written, scope);
  const listed = written.turns ?? [written];
  const inner = written.turns ? { ...scope, limits: readLimits(written, [], scope) } : scope;
  const turns = listed.flatMap((_, index) => readAt(listed, index, written.turns ? ['turns', index] : [], inner));

  for (const key of written.turns ? TURN_KEYS : []) {
    if (written[key] === undefined || SHARED_KEYS.includes(key) || key === 'says') continue;
    site.error([key], `"${key}" cannot stand beside "turns"`, 'move it into one of the turns');
  }
  if (finalChecks.length === 0 && (written.says ?? written.review) === undefined && !listed.some(expectsSomething)) {
    const remedy =
      'name the "tool", or write "tool: null" for no call (--compat jarvis reads an absent tool as no call)';
    site.error([], 'the case expects nothing', remedy);
  }
  const last = turns.at(-1);
  if (last && finalChecks.length > 0) last.reply = [...(last.reply ?? []), ...finalChecks];
  if (last && written.turns && written.says) last.says = [...(last.says ?? []), ...[written.says].flat()];
  // Copying drops the array's spare capacity, which matters with 100,000 cases.
  return turns.slice();
}

function readFinalChecks(written: WrittenCase, scope: Scope): Matcher[] {
  const { verify_response_contains: wanted, verify_response_not_contains: unwanted } = written;
  const checks: Matcher[] = [];
  if (wanted != null) checks.push(readReplyMatcher({ contains: wanted }, ['verify_response_contains'], scope));
  if (unwanted != null)
    checks.push(readReplyMatcher({ not: { contains: unwanted } }, ['verify_response_not_contains'], scope));
  return checks;
}

/** An `answer` may be on the turn that prompts the question, or on the next turn, which then has no utterance. */
function readAt(listed: readonly WrittenTurn[], index: number, path: PropertyKey[], scope: Scope): Turn[] {
  const [previous, written = {}, next] = [listed[index - 1], listed[index], listed[index + 1]];
  const isAnswer = index > 0 && !written.utterance;
  const inherited = isAnswer ? previous?.answer : undefined;
  const utterance = written.utterance ?? inherited ?? (isAnswer ? written.answer : undefined);
  if (!utterance) {
    const remedy = index === 0 ? 'add what the user says' : 'add one, or give the turn before an "answer"';
    scope.site.error([...path, 'utterance'], 'there is no utterance', remedy);
  }
  const ownAnswer = isAnswer && !inherited ? undefined : written.answer;
  const turn = readTurn(written, utterance ?? '', path, scope);

  if (next !== undefined && !next.utterance) return [{ ...turn, stopReason: turn.stopReason ?? 'validation_required' }];
  if (!ownAnswer || ownAnswer === inherited) return [turn];
  if (turn.stopReason === 'tool_calls' || turn.stopReason === 'complete')
    return [{ ...turn, answerIfAsked: ownAnswer }];
  if (written.tool === undefined && !written.calls && !written.any_of && !turn.reply && !turn.says) {
    scope.site.warn(
      [...path, 'answer'],
      'this answer is never said',
      'add a turn with no utterance that says what should follow',
    );
    return [{ ...turn, stopReason: 'validation_required' }];
  }
  return askThenAct(turn, ownAnswer);
}

/** Splits a turn with an answer and a call in two, since no call may be made before the question is answered. */
function askThenAct({ utterance, audio, question, stopReason: _, ...after }: Turn, answer: string): Turn[] {
  const { allow, never } = after;
  return [
    { utterance, audio, calls: [], allow, never, question, stopReason: 'validation_required' },
    { ...after, utterance: answer },
  ];
}
