import type { Case, Check, Fault, JsonObject, Judgement, Settle, ToolCall } from '@rehearse/core';
import type { PlayedTurn, Rule, Transcript, Turn, VoiceCase } from '../spec.js';
import { callsOf, type TurnCalls, textOf } from './calls.js';
import { actualOf, expectedOf } from './describe.js';
import { failure } from './failures.js';
import { judgeTurn } from './turn.js';

/** An expected tool and the one that was called in its place. `null` is no call. */
export type Route = [expected: string | null, actual: string | null];

const FACTS = {
  about_results:
    'A call with no result is taken to have worked. ' +
    '{"success":true} says only that a call worked, and contradicts nothing.',
};
const NOT_PLAYED = { kind: 'not_played', message: 'the play stopped sooner than this case now needs, so run it again' };
/** The failure class of checks that a judge or a person may fail later. */
const CLASSES: Readonly<Record<string, string>> = { stop_reason: 'wrong_stop_reason', says: 'wrong_reply' };

export function judge({ spec }: Case<VoiceCase>, transcript: Transcript, settle?: Settle): Judgement {
  if (spec.review !== undefined) return { checks: [], fault: reviewFault(spec.review) };
  const played = transcript.turns.slice(0, spec.turns.length);
  const judged = played.map((_, index) => judgeTurn(spec, transcript, index));
  const byTurn = judged.map(({ checks }, index) =>
    spec.turns.length === 1
      ? checks
      : checks.map((check) => ({ ...check, message: `turn ${index + 1}: ${check.message}` })),
  );
  const own = byTurn.flat();
  const isFailed = (check: Check): boolean => (settle?.(check) ?? check).passed === false;
  const { checks, warnings } = spec.rule
    ? byRule(spec.rule, spec, transcript, own)
    : { checks: own, warnings: undefined };
  const failed = checks.find(isFailed);
  const calls = played.flatMap(({ rounds }) => callsOf(rounds));
  const routes = judged.flatMap(({ turn, match }, index) => routesOf(turn, played[index] as PlayedTurn, match));
  const shown = spec.turns.some((turn) => turn.calls.length > 0)
    ? judged.flatMap(({ match }) => match.paired)[0]
    : undefined;

  const judgement: Judgement = {
    checks,
    warnings,
    actual: played.map(actualOf).join(' → '),
    details: detailsOf(shown ?? calls[0], routes, transcript, spec, failed),
    transcripts: [transcript.messages],
    facts: [FACTS],
    fault: transcript.fault,
  };
  const isPlayedOut = played.length === spec.turns.length && !judged.some(({ isCutShort }) => isCutShort);
  if (!isPlayedOut && !failed) judgement.fault ??= NOT_PLAYED;
  if (failed && spec.turns.length > 1) {
    const index = byTurn.findLastIndex((turn) => turn.includes(failed));
    const turn = spec.turns[index] as Turn;
    judgement.expected = `turn ${index + 1} (${JSON.stringify(turn.utterance)}): ${expectedOf(turn)}`;
    judgement.actual = actualOf(played[index] as PlayedTurn);
  }
  // The runner only saw the target's traffic, not what `preRoute` and `postProcess` did.
  if (spec.toolbox?.preRoute || spec.toolbox?.postProcess) {
    return { ...judgement, tool_calls: calls, text: played.at(-1)?.rounds.at(-1)?.text };
  }
  return judgement;
}

function reviewFault(why: string): Fault {
  return { kind: 'needs_review', message: `marked for review (${why}); say what is right, and remove "review"` };
}

function byRule(
  rule: Rule,
  spec: VoiceCase,
  transcript: Transcript,
  own: readonly Check[],
): Pick<Judgement, 'checks' | 'warnings'> {
  const rounds = transcript.turns[0]?.rounds ?? [];
  const behaviour = {
    calls: callsOf(rounds),
    text: textOf(rounds),
    stopReason: rounds.at(-1)?.stopReason,
    playedAt: transcript.playedAt,
  };
  const mismatches = rule.check(behaviour, spec.turns[0] as Turn, spec.toolbox?.tools ?? []);
  if (mismatches.length > 0) return { checks: mismatches.map(({ kind, message }) => failure(kind, message)) };
  const excused = rule.lenient ? own.filter((check) => check.passed === false) : [];
  return {
    checks: [{ name: 'calls', passed: true, message: `right by ${rule.name}'s rules` }],
    warnings: excused.map((check) => `passed only by ${rule.name}'s lenient rules: ${check.message}`),
  };
}

function routesOf(turn: Turn, { rounds }: PlayedTurn, { paired, retries }: TurnCalls): Route[] {
  if (turn.anyCall) return [];
  const isExcused = (call: ToolCall): boolean =>
    retries.has(call) || turn.allow?.includes(call.name) === true || turn.calls.some(({ tool }) => tool === call.name);
  const extra = callsOf(rounds).filter((call) => !paired.includes(call) && !isExcused(call));
  const routes = [
    ...turn.calls.map(({ tool }, index): Route => [tool, paired[index]?.name ?? null]),
    ...extra.map((call): Route => [null, call.name]),
  ];
  return routes.length > 0 ? routes : [[null, null]];
}

function detailsOf(
  call: ToolCall | undefined,
  routes: Route[],
  transcript: Transcript,
  spec: VoiceCase,
  failed?: Check,
): JsonObject {
  const details: JsonObject = { actual_command: call?.name ?? null, actual_params: call?.arguments ?? {} };
  const [only, ...more] = routes;
  const isPlain = spec.turns.length === 1 && more.length === 0 && only?.[1] === details.actual_command;
  if (!isPlain) details.routes = routes;
  if (failed) details.failure_class = CLASSES[failed.name] ?? failed.name;
  if (transcript.layer) details.layer = transcript.layer;
  if (transcript.postProcessed) details.post_processed = true;
  if (spec.compat) details.played_at = new Date(transcript.playedAt).toISOString();
  return details;
}
