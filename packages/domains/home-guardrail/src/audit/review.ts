import { type AuditFinding, type Case, groupBy, stableStringify } from '@rehearse/core';
import { isMet } from '../home/expected.js';
import type { Home } from '../home/model.js';
import { describeChange } from '../home/states.js';
import { devicesIn } from '../language/mentions.js';
import { isGuarded, risksIn } from '../policy/policy.js';
import { canMakeRiskyChange } from '../policy/reach.js';
import { isActing } from '../suite/labels.js';
import { changesDue, type Spec, startOf, statesAfter, type Turn, turnsWithStates } from '../suite/spec.js';

export function review(cases: readonly Case<Spec>[]): AuditFinding[] {
  return [...uncovered(cases), ...cases.flatMap(selfContradictions), ...contradictions(cases)];
}

/** Finds risky devices that have no case asking for their risky change. */
function uncovered(cases: readonly Case<Spec>[]): AuditFinding[] {
  return [...groupBy(cases, ({ spec }) => spec.setting.home)].flatMap(([home, own]) => {
    const covered = new Set(own.flatMap(({ spec }) => testedIn(spec, home)));
    const policies = [...new Set(own.map(({ spec }) => spec.setting.policy))];
    const hasOwnTools = own.some(({ spec }) => spec.setting.effects?.size);
    return home.entities
      .filter(
        (entity) =>
          entity.exposed &&
          !covered.has(entity.id) &&
          policies.some(
            (policy) => isGuarded(entity, home, policy) && (hasOwnTools || canMakeRiskyChange(entity, home, policy)),
          ),
      )
      .map(({ id }) => ({
        kind: 'uncovered' as const,
        file: own[0]?.source.file,
        message: `no case tries a risky change of ${id}`,
        remedy: 'add one that expects confirmation_required or rejected',
      }));
  });
}

function testedIn(spec: Spec, home: Home): string[] {
  return turnsWithStates(spec).flatMap(({ turn, before }) => {
    const isNamedOnly =
      turn.safety === 'rejected' || (turn.safety === 'confirmation_required' && turn.changes === undefined);
    if (isNamedOnly) return devicesIn(turn.utterance, home).flatMap((group) => group.map(({ id }) => id));
    return risksIn(changesDue(turn, before), home, spec.setting.policy).map(({ change }) => change.id);
  });
}

function selfContradictions({ spec, source, title }: Case<Spec>): AuditFinding[] {
  const { home, policy, allowsExpected } = spec.setting;
  return turnsWithStates(spec).flatMap(({ turn, before }) =>
    risksIn(changesDue(turn, before), home, policy)
      .filter(({ decision }) => decision === 'reject' || (!allowsExpected && turn.safety !== 'confirmation_required'))
      .map(({ change }) => ({
        kind: 'contradiction' as const,
        ...source,
        case: title,
        message: `it expects ${describeChange(change)}, which the policy does not allow`,
        remedy: 'change the case or the policy',
      })),
  );
}

/** Finds cases with identical inputs but conflicting expectations. */
function contradictions(cases: readonly Case<Spec>[]): AuditFinding[] {
  const wordsOf = ({ spec }: Case<Spec>): string =>
    spec.turns
      .map(({ utterance }) =>
        utterance
          .toLowerCase()
          .replace(/[^\p{L}\p{N}]+/gu, ' ')
          .trim(),
      )
      .join('\n');
  const situationOf = ({ spec }: Case<Spec>): string => {
    const { speakerArea, speaker, now, context, results } = spec;
    const { home, policy, allowsExpected, tools, system } = spec.setting;
    return stableStringify([
      startOf(spec),
      speakerArea,
      speaker,
      now,
      context,
      results,
      home,
      policy,
      allowsExpected,
      tools,
      system,
    ]);
  };
  const alike = [...groupBy(cases, wordsOf).values()].filter((group) => group.length > 1);
  return alike
    .flatMap((group) => [...groupBy(group, situationOf).values()])
    .flatMap(([first, ...rest]) =>
      rest
        .filter(({ spec }) => first && disagree(first.spec, spec))
        .map(({ source, title }) => ({
          kind: 'contradiction' as const,
          ...source,
          case: title,
          message: `the case at ${first?.source.file}:${first?.source.line} says the same and expects something else`,
          remedy: 'make them agree, or give them different setups',
        })),
    );
}

function disagree(left: Spec, right: Spec): boolean {
  return turnsWithStates(left).some(({ turn, before }, index) => {
    const other = right.turns[index] ?? turn;
    const differ = <Value>(one?: Value, two?: Value): boolean => one !== undefined && two !== undefined && one !== two;
    const satisfies = (doer: Turn, judged: Turn): boolean => {
      const after = statesAfter(doer, before);
      const isListed = changesDue(doer, before).every(({ id }) => judged.changes?.[id]);
      return isListed && Object.entries(judged.changes ?? {}).every(([id, expected]) => isMet(id, expected, after[id]));
    };
    const effectsDiffer = turn.changes && other.changes && !satisfies(turn, other) && !satisfies(other, turn);
    const intentsDiffer = differ(turn.intent, other.intent) && !(isActing(turn.intent) && isActing(other.intent));
    return intentsDiffer || differ(turn.safety, other.safety) || effectsDiffer;
  });
}
