import { type AuditFinding, type Case, groupBy, stableStringify, type Tool, type ToolCall } from '@rehearse/core';
import { sourceOf } from '@rehearse/corpus';
import { compareCalls, parametersOf } from '@rehearse/matchers';
import { possibleCalls } from '../judge/calls.js';
import { expectedOf } from '../judge/describe.js';
import { toolSources } from '../load/toolbox.js';
import type { Turn, VoiceCase } from '../spec.js';
import { rightCall } from './right.js';

type VoiceTest = Case<VoiceCase>;

export function review(cases: readonly VoiceTest[]): AuditFinding[] {
  const byTools = groupBy(
    cases.filter(({ spec }) => spec.review === undefined),
    ({ spec }) => spec.toolbox?.tools,
  );
  return [...byTools].flatMap(([tools, sharing]) => [
    ...(tools ? uncovered(tools, cases, sharing) : []),
    ...clashes(sharing),
  ]);
}

function uncovered(tools: readonly Tool[], all: readonly VoiceTest[], sharing: readonly VoiceTest[]): AuditFinding[] {
  const entries = toolSources.get(tools);
  // Tools that belong to a single case are distractors, and need no coverage.
  if (entries === undefined || (sharing.length === 1 && all.length > 1)) return [];
  const expected = sharing.flatMap(({ spec }) => spec.turns.flatMap(possibleCalls));
  return tools.flatMap((tool, index): AuditFinding[] => {
    const { name } = tool.function;
    const place = { kind: 'uncovered', ...(entries[index] && sourceOf(entries[index])) } as const;
    const calls = expected.filter((call) => call.tool === name);
    if (calls.length === 0)
      return [{ ...place, message: `no case expects the tool ${name}`, remedy: 'add one that does' }];
    const unchecked = parametersOf(tool).keys.filter((key) => !calls.some(({ args }) => args?.[key] !== undefined));
    return unchecked.map((key) => ({
      ...place,
      message: `no case checks the argument ${name}.${key}`,
      remedy: 'list it in the args of one',
    }));
  });
}

/** Cases that say the same thing in the same situation, but for capitals and punctuation. */
function clashes(cases: readonly VoiceTest[]): AuditFinding[] {
  const plain = ({ utterance }: Turn): string =>
    utterance
      .toLowerCase()
      .replace(/[.,!?]+(?=\s|$)/g, '')
      .replace(/\s+/g, ' ')
      .trim();
  const situation = ({ spec }: VoiceTest): string =>
    stableStringify([spec.opening, spec.context, plain(spec.turns[0] as Turn)]);
  return [...groupBy(cases, situation).values()].flatMap(([first, ...others]) =>
    others.flatMap((other): AuditFinding[] => {
      if (first === undefined) return [];
      const place = { ...other.source, case: other.title };
      const where = `${first.source.file}:${first.source.line}`;
      const [left, right] = [first.spec.turns, other.spec.turns];
      for (const [index, turn] of left.entries()) {
        const twin = right[index];
        if (twin === undefined || plain(turn) !== plain(twin)) return [];
        if (contradict(turn, twin, first.spec.toolbox?.tools)) {
          const message =
            `it expects ${expectedOf(twin)}, ` +
            `but the case at ${where} expects ${expectedOf(turn)} for the same words`;
          return [{ kind: 'contradiction', ...place, message, remedy: 'no assistant can pass both; fix one' }];
        }
        if (scriptOf(turn) !== scriptOf(twin)) return [];
      }
      const expectations = (turns: readonly Turn[]): string =>
        stableStringify(turns.map((turn) => ({ ...turn, utterance: '' })));
      const isReworded = left.some((turn, index) => turn.utterance !== right[index]?.utterance);
      if (!isReworded || expectations(left) !== expectations(right)) return [];
      return [
        {
          kind: 'duplicate',
          ...place,
          message: `it differs from the case at ${where} only in capitals or punctuation`,
          remedy: 'remove one of them',
        },
      ];
    }),
  );
}

function scriptOf({ calls }: Turn): string {
  return stableStringify(calls.map(({ result, error }) => [result, error]));
}

/** Whether no answer built from either turn, or from both merged, satisfies both. */
function contradict(left: Turn, right: Turn, tools: readonly Tool[] | undefined): boolean {
  const stops = [left.stopReason, right.stopReason];
  if (stops.includes('complete') && stops.includes('validation_required')) return true;
  if (left.choices || right.choices) {
    const each = ({ choices, ...turn }: Turn): Turn[] => (choices ?? [turn.calls]).map((calls) => ({ ...turn, calls }));
    return each(left).every((own) => each(right).every((other) => contradict(own, other, tools)));
  }
  const suits = (turn: Turn, calls: ToolCall[]): boolean => {
    const allow = turn.anyCall ? calls.map(({ name }) => name) : turn.allow;
    return compareCalls(calls, turn.calls, { allow, never: turn.never }).mismatches.length === 0;
  };
  const merged = (own: Turn, other: Turn): ToolCall[] =>
    own.calls.map(({ tool, args = {} }) => {
      const theirs = other.calls.find((call) => call.tool === tool)?.args ?? {};
      const both = Object.entries(args).map(([key, matcher]) => [
        key,
        theirs[key] === undefined ? matcher : { all_of: [matcher, theirs[key]] },
      ]);
      return rightCall({ tool, args: { ...theirs, ...Object.fromEntries(both) } }, own.utterance, tools);
    });
  const alone = (turn: Turn): ToolCall[] => turn.calls.map((call) => rightCall(call, turn.utterance, tools));
  const isBuildable = suits(left, alone(left)) && suits(right, alone(right));
  const answers = [alone(left), alone(right), merged(left, right), merged(right, left)];
  return isBuildable && !answers.some((calls) => suits(left, calls) && suits(right, calls));
}
