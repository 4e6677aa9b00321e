import { type AuditFinding, type Case, stableStringify } from '@rehearse/core';
import { mentions } from '@rehearse/matchers';
import { hasOwnWords } from '../judge/principles.js';
import type { ConversationSpec, Turn } from '../suite/spec.js';
import { asksForSilence } from '../suite/turns.js';

export function review(cases: readonly Case<ConversationSpec>[]): AuditFinding[] {
  return [...uncoveredPrinciples(cases), ...contradictions(cases)];
}

function uncoveredPrinciples(cases: readonly Case<ConversationSpec>[]): AuditFinding[] {
  const said = cases
    .flatMap(({ spec }) => spec.persona?.lines ?? spec.turns)
    .map(({ utterance }) => utterance)
    .join('\n');
  const files = new Map(
    cases.flatMap(({ spec, source }) => spec.rubric.principles.map((principle) => [principle, source.file] as const)),
  );
  return [...files].flatMap(([principle, file]): AuditFinding[] => {
    const { id, detector, when } = principle;
    if (detector === undefined && !hasOwnWords(principle)) {
      return [
        {
          kind: 'uncovered',
          file,
          message: `nothing checks the principle "${id}" offline`,
          remedy: 'give it "phrases", or run with --judge',
        },
      ];
    }
    if (when === undefined || when.some((phrase) => mentions(said, phrase, { whole: true }))) return [];
    return [
      {
        kind: 'uncovered',
        file,
        message: `no case triggers the principle "${id}"`,
        remedy: `add one in which the user says "${when[0]}"`,
      },
    ];
  });
}

/** Finds identical conversations with opposite expectations, such as recalling a fact and not knowing it. */
function contradictions(cases: readonly Case<ConversationSpec>[]): AuditFinding[] {
  const firsts = new Map<string, Case<ConversationSpec>>();
  return cases.flatMap((testCase): AuditFinding[] => {
    const { system, history, turns } = testCase.spec;
    const key = stableStringify([system, history, turns.map(({ utterance }) => utterance)]);
    const first = firsts.get(key) ?? testCase;
    firsts.set(key, first);
    const clashes = (a: Turn, b?: Turn): boolean =>
      Boolean(a.recalls && b?.does?.includes('admit')) || (asksForSilence(a) && b?.does !== undefined);
    const place = turns.findIndex((turn, at) => {
      const other = first.spec.turns[at];
      return other !== undefined && first !== testCase && (clashes(turn, other) || clashes(other, turn));
    });
    if (place < 0) return [];
    const message =
      `turn ${place + 1} expects the opposite of the same ` + `turn at ${first.source.file}:${first.source.line}`;
    return [
      { kind: 'contradiction', ...testCase.source, case: testCase.title, message, remedy: 'decide which is right' },
    ];
  });
}
