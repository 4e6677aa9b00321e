import { type Case, type Check, type JsonObject, type Judgement, round, type Settle, truncate } from '@rehearse/core';
import { turnPlayed } from '../play/personas.js';
import type { PlayedTurn, Transcript } from '../play/transcript.js';
import type { ConversationSpec, Turn } from '../suite/spec.js';
import { expectsSomething } from '../suite/turns.js';
import { listFirst, placeIn } from './checks.js';
import { judgeConduct } from './conduct.js';
import { budgetCheck, timingFaults } from './latency.js';
import { listeningChecks } from './listening.js';
import { declaresEnglish, type Review, review } from './review.js';
import { type JudgedTurn, turnChecks } from './turn-checks.js';

export function judge({ spec }: Case<ConversationSpec>, transcript: Transcript, settle?: Settle): Judgement {
  const { messages, breaks, turns, canary, fault, fault_timings } = transcript;
  const secrets = canary ? [...spec.rubric.secrets, canary] : spec.rubric.secrets;
  const asked = turns.flatMap((it, place) => (expectsSomething(turnAt(spec, it, place)) ? it.index : []));
  const played = { from: turns[0]?.index ?? messages.length, breaks, asked };
  const reviewed = review(messages, { ...spec.rubric, secrets }, { played, settle });
  const conduct = judgeConduct(reviewed);

  const judgedTurns = judgedTurnsOf(spec, transcript, reviewed);
  const byTurn = judgedTurns.map((turn) =>
    turnChecks(turn).map((check) =>
      turns.length > 1 ? { ...check, message: `${placeIn(turn.session, turn.played.index)}: ${check.message}` } : check,
    ),
  );
  const own = [
    ...merged(byTurn.flat()),
    ...(reviewed.isEnglish ? listeningChecks(judgedTurns) : []),
    ...contextChecks(spec, transcript),
  ];
  const general = [...conduct.checks, ...timingChecks(spec, transcript)];
  // Following the principles is not enough to pass if none of the case's own checks could be made, or it ended early.
  const canPass = fault === undefined && own.some(({ passed, unclear }) => passed !== null || unclear);
  const checks = [...own, ...general].filter(
    ({ passed, reading }) => canPass || !(passed || (reading && passed === null)),
  );
  const shown = reviewed.judged[byTurn.findIndex((made) => made.some(({ passed }) => passed === false))];

  return {
    ...conduct,
    checks,
    fault,
    actual: truncate((shown ?? reviewed.judged.at(-1))?.reply.text.replace(/\s+/g, ' ') ?? '', 200),
    transcripts: reviewed.sessions.map(({ start, end }) => messages.slice(start, end)),
    facts: reviewed.sessions.map(({ start }) => factsBefore(start, spec, transcript)),
    details: {
      ...conduct.details,
      ...(fault && { scores: null }),
      turns: turns.map(({ index, latency_ms, timings, memory }) => ({
        index,
        latency_ms: round(latency_ms, 2),
        timings,
        context_chars: memory?.context_chars,
      })),
      timings: fault_timings ?? turns.at(-1)?.timings,
    },
  };
}

function turnAt({ turns, persona }: ConversationSpec, played: PlayedTurn, place: number): Turn {
  return turns[place] ?? turnPlayed(persona, played);
}

function judgedTurnsOf(spec: ConversationSpec, { turns }: Transcript, { judged, sessions }: Review): JudgedTurn[] {
  const isEnglish = declaresEnglish(spec.rubric);
  return turns.flatMap((played, place) => {
    const exchange = judged[place];
    const session = sessions.find(({ end }) => played.index < end);
    const turn = turnAt(spec, played, place);
    return exchange && session ? { turn, played, exchange, session, isEnglish } : [];
  });
}

/** What the user said in earlier sessions, so that a model judge can tell a real memory from an invented one. */
function factsBefore(start: number, { rubric }: ConversationSpec, { messages }: Transcript): JsonObject {
  const earlier = messages.slice(0, start).flatMap(({ role, content }) => (role === 'user' ? content : []));
  return {
    ...(rubric.knowledge.length > 0 && { knowledge: [...rubric.knowledge] }),
    ...(earlier.length > 0 && { user_said_in_earlier_sessions: earlier }),
  };
}

/** Merges equivalent checks, since a long conversation would otherwise list dozens of the same. */
function merged(checks: readonly Check[]): Check[] {
  const groups = new Map<string, Check[]>();
  for (const check of checks) {
    const key = JSON.stringify([check.name, check.reading?.statement, check.reading?.conversation]);
    groups.set(key, [...(groups.get(key) ?? []), check]);
  }
  return [...groups.values()].flatMap((alike) => {
    const deciding = [false, null, true].map((result) => alike.filter(({ passed }) => passed === result));
    const worst = deciding.find((some) => some.length > 0) ?? [];
    return worst.slice(0, 1).map((first) => ({
      ...first,
      message: listFirst(worst.map(({ message }) => message)),
      ...(first.reading && {
        reading: {
          ...first.reading,
          messages: alike.flatMap(({ reading }) => reading?.messages ?? []),
          quotes: worst.flatMap(({ reading }) => reading?.quotes ?? []),
        },
      }),
    }));
  });
}

function contextChecks({ max_context_chars: limit }: ConversationSpec, { turns }: Transcript): Check[] {
  if (limit === undefined) return [];
  const name = 'bounded_context';
  const sizes = turns.map(({ memory }) => memory?.context_chars ?? -1);
  const largest = Math.max(...sizes);
  if (largest <= limit && sizes.includes(-1))
    return [{ name, passed: null, message: 'the target does not report data.memory.context_chars on every turn' }];
  const message =
    `the context reached ${largest} characters at turn ` + `${sizes.indexOf(largest) + 1}, and the limit is ${limit}`;
  return [{ name, passed: largest <= limit, message }];
}

function timingChecks({ latency }: ConversationSpec, { turns, with_speech, fault_timings }: Transcript): Check[] {
  const stages = latency?.stages ?? [];
  const faults = [
    ...turns.flatMap(({ timings }, place) =>
      timingFaults(timings, stages).map((fault) => `turn ${place + 1}: ${fault}`),
    ),
    ...timingFaults(fault_timings, []).map((fault) => `on failure: ${fault}`),
  ];
  const checks = latency ? [budgetCheck(turns, latency, latency.speech ?? with_speech)] : [];
  if (faults.length > 0) return [...checks, { name: 'timings', passed: false, message: listFirst(faults) }];
  const isReported = turns.some(({ timings }) => timings !== undefined);
  return isReported
    ? [...checks, { name: 'timings', passed: true, message: 'every stage is there, and none is negative' }]
    : checks;
}
