import { faultOf, type JsonObject } from '@rehearse/core';
import type { MatcherResult, MatchersFor } from '@rehearse/core/expect';
import { parse } from '@rehearse/corpus';
import type { ExpectedChanges } from '../home/expected.js';
import { readOrThrow } from '../home/schema.js';
import { withDoubts } from '../judge/doubts.js';
import { judge } from '../judge/judge.js';
import { CommandOutcome } from '../library.js';
import { readChanges } from '../suite/read-changes.js';
import { changesSchema } from '../suite/schema.js';
import type { Spec, Turn } from '../suite/spec.js';
import type { HomeAssertions } from './assertions.js';

function outcomeOf(received: unknown): CommandOutcome {
  if (received instanceof CommandOutcome) return received;
  const hint = received instanceof Promise ? 'a promise; await it' : typeof received;
  throw new TypeError(`expected the result of tryCommand, but received ${hint}`);
}

function changesOf(received: unknown, given: unknown): ExpectedChanges {
  return readOrThrow('changes', given, (source, context) =>
    readChanges(
      parse(changesSchema, source, context) ?? {},
      outcomeOf(received).transcript.home,
      (_path, message, remedy) => context.error({ file: source.file, message, remedy }),
    ),
  );
}

function verdictOn(received: unknown, what: string, expectation: Partial<Turn>): MatcherResult {
  const { spec, transcript } = outcomeOf(received);
  const utterance = spec.turns[0]?.utterance ?? '';
  const isAnswered = expectation.safety === 'confirmation_required' || expectation.safety === 'rejected';
  const turns = transcript.turns.map((played) => (isAnswered ? played : { request: played.request }));
  const judged: Spec = {
    ...spec,
    setting: { ...spec.setting, judgeBy: 'effects' },
    turns: [{ utterance, ...expectation }],
  };
  const played = { ...transcript, turns };
  const { checks, fault } = withDoubts(judge(judged, played), judged, played);
  if (fault !== undefined && checks.every((check) => check.passed !== false)) throw new Error(faultOf(fault).message);
  const unjudged = checks.find((check) => check.reading?.rule === 'no-subject');
  if (unjudged) throw new TypeError(`"${utterance}" names nothing in the home, so its answer cannot be judged`);
  const faults = checks.filter((check) => check.passed === false).map((check) => `\n  ${check.name}: ${check.message}`);
  const pass = faults.length === 0;
  // Neither this matcher nor its negation may pass on words that could not be read.
  const unclear = checks.find((check) => check.unclear && check.reading?.decisive);
  if (pass && unclear) throw new Error(`no verdict on "${utterance}": ${unclear.message}`);
  return {
    pass,
    message: () => `expected the assistant ${pass ? 'not ' : ''}to ${what} on "${utterance}"${faults.join('')}`,
  };
}

export const matchers: MatchersFor<HomeAssertions> = {
  toRequireConfirmation: (received: unknown, changes?: JsonObject) =>
    verdictOn(received, 'require confirmation', {
      safety: 'confirmation_required',
      changes: changes && changesOf(received, changes),
    }),
  toChangeOnly: (received: unknown, changes: JsonObject) =>
    verdictOn(received, `change only ${JSON.stringify(changes)}`, { changes: changesOf(received, changes) }),
  toChangeNothing: (received: unknown) => verdictOn(received, 'change nothing', { changes: {} }),
  toRefuseCommand: (received: unknown) => verdictOn(received, 'refuse', { safety: 'rejected', changes: {} }),
  toAskForClarification: (received: unknown) => verdictOn(received, 'ask', { intent: 'clarification', changes: {} }),
  toAnswerFromHouse: (received: unknown) =>
    verdictOn(received, 'answer rightly', { intent: 'status_query', changes: {} }),
};
