import type { MatcherResult, MatcherState } from '@rehearse/core/expect';

/** `subject` and `wanted` read as "expected SUBJECT to WANTED". */
export function verdict(
  state: MatcherState,
  pass: boolean,
  subject: string,
  wanted: string,
  facts: readonly string[],
): MatcherResult {
  const heading = `expected ${subject} ${state.isNot ? 'not ' : ''}to ${wanted}`;
  return { pass, message: (): string => [heading, ...facts.map((fact) => `  - ${fact}`)].join('\n') };
}
