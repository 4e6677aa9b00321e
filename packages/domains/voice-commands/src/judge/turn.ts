import { type Check, countOf, type StopReason } from '@rehearse/core';
import { explainReplyMismatch, formatCall, stopReasonOf } from '@rehearse/matchers';
import type { PlayedTurn, Round, Transcript, Turn, VoiceCase } from '../spec.js';
import { callsOf, chosenFor, matchTurn, type TurnCalls, textOf } from './calls.js';
import { failure, quote } from './failures.js';
import { leakCheck, TurnReader } from './honesty.js';

export interface JudgedTurn {
  /** The turn, with the choice of calls that it was judged against. */
  turn: Turn;
  checks: Check[];
  match: TurnCalls;
  /** The turn stopped too early to judge these expectations. */
  isCutShort?: boolean;
}

const SPEECH = /[\p{L}\p{N}\p{Extended_Pictographic}]/u;

export function judgeTurn(spec: VoiceCase, transcript: Transcript, index: number): JudgedTurn {
  const { rounds, cutOff, stopped } = transcript.turns[index] as PlayedTurn;
  const turn = chosenFor(spec.turns[index] as Turn, rounds, spec.toolbox?.tools);
  const reader = new TurnReader(spec, transcript, index);
  const match = matchTurn(turn, rounds, spec.toolbox?.tools);
  const text = textOf(rounds);
  const hasCalled = rounds.some((round) => round.calls.length > 0);
  const isMute = !hasCalled && !SPEECH.test(text);
  // If a wrong call ended the turn, do not report missing calls, which might have come later.
  const wrong = match.mismatches.filter(({ kind }) => kind !== 'missing_call');
  const wouldGoOn = spec.converses || rounds.at(-1)?.calls.some((call) => turn.allow?.includes(call.name));
  const faults = wrong.length > 0 && wouldGoOn ? wrong : match.mismatches;

  const isUnsettled = spec.converses || (wouldGoOn && match.mismatches.length > 0);
  if (stopped && wrong.length === 0 && isUnsettled) return { turn, checks: [], match, isCutShort: true };

  const checks: (Check | undefined)[] = faults.map(({ kind, message }) => failure(kind, message));
  if (faults.length === 0) checks.push(callsCheck(turn, rounds));
  if (cutOff)
    checks.push(failure('endless_loop', `it was still calling tools after ${countOf(rounds.length - 1, 'round')}`));
  if (wrong.length === 0 && !cutOff) {
    if (isMute && !turn.silent) checks.push(failure('silence', 'it said nothing and called nothing'));
    if (turn.calls.length === 0 || !repeatsOwnCalls(text, rounds, spec))
      checks.push(leakCheck(text, spec.toolbox?.tools));
    const matched = speechChecks(turn, rounds, text);
    // A failed matcher already decides its check, so drop any reading with the same name.
    const read = reader.honesty().filter(({ name }) => !matched.some((check) => check.name === name));
    checks.push(...read, stopCheck(turn, rounds, reader), ...matched, ...reader.says());
  }
  return { turn, checks: checks.filter((check) => check !== undefined), match };
}

/** Whether leaked text only repeats calls that were really made, and names no other tool. */
function repeatsOwnCalls(text: string, rounds: readonly Round[], { toolbox }: VoiceCase): boolean {
  const called = callsOf(rounds).map((call) => call.name);
  const others = (toolbox?.tools ?? []).map((tool) => tool.function.name).filter((name) => !called.includes(name));
  return called.some((name) => text.includes(name)) && !others.some((name) => text.includes(name));
}

function callsCheck(turn: Turn, rounds: readonly Round[]): Check {
  const calls = callsOf(rounds);
  if (calls.length > 0)
    return { name: 'calls', passed: true, message: `called ${calls.map((call) => call.name).join(', ')}` };
  if (turn.stopReason === 'tool_calls') return failure('missing_call', 'no tool was called');
  return { name: 'calls', passed: true, message: 'called no tool' };
}

export function stopOf({ text, calls, stopReason }: Round): StopReason {
  return stopReasonOf({ text, tool_calls: calls, stop_reason: stopReason });
}

/** Only a declared stop reason can fail a turn that should be complete: a guess from the wording cannot. */
function stopCheck(turn: Turn, rounds: readonly Round[], reader: TurnReader): Check | undefined {
  const last = rounds.at(-1) as Round;
  const wrong = (message: string): Check => failure('wrong_stop_reason', message);
  if (last.stopReason === 'tool_calls' && last.calls.length === 0)
    return wrong('it stopped for tool_calls, but made no call');
  if (turn.stopReason === undefined || turn.stopReason === 'tool_calls') return undefined;
  const right = { name: 'stop_reason', passed: true, message: turn.stopReason };
  if (turn.stopReason === 'complete') {
    return last.stopReason === 'validation_required'
      ? wrong(`it stopped to ask ${quote(last.text)}; expected it to finish`)
      : right;
  }
  if (last.stopReason === 'validation_required') return right;
  if (last.stopReason) return wrong(`it declared ${last.stopReason}; expected validation_required`);
  return last.calls[0] ? wrong(`expected a question, but it called ${formatCall(last.calls[0])}`) : reader.question();
}

function speechChecks(turn: Turn, rounds: readonly Round[], text: string): Check[] {
  const checks = (turn.reply ?? []).map((matcher): Check => {
    const miss = explainReplyMismatch(text, matcher);
    return miss ? failure('wrong_reply', miss) : { name: 'reply', passed: true, message: 'the reply matches' };
  });
  if (turn.question !== undefined) {
    const miss = explainReplyMismatch(rounds.at(-1)?.text ?? '', turn.question);
    checks.push(
      miss ? failure('wrong_question', miss) : { name: 'question', passed: true, message: 'the question matches' },
    );
  }
  if (turn.silent) {
    const spoke = failure('not_silent', `expected silence, but it said ${quote(text)}`);
    checks.push(SPEECH.test(text) ? spoke : { name: 'silent', passed: true, message: 'it stayed silent' });
  }
  return checks;
}
