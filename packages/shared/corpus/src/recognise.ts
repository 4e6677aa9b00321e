import { type DomainManifest, isObject, type Located, nearest } from '@rehearse/core';
import { looksLikeTools } from './tools.js';

export type Recognition =
  /** `{ domain, cases }`, or an attempt at it. */
  | { kind: 'suite' }
  | { kind: 'list' }
  | { kind: 'outside'; manifest: DomainManifest }
  | { kind: 'support' }
  | { kind: 'unknown' };

/** Enough to tell the domain, without walking a huge file. */
const SAMPLED_CASES = 200;

/** An ambiguous file is treated as a suite and gets errors, since silently skipping a suite could give a false pass. */
export function recognise(document: Located, manifests: readonly DomainManifest[]): Recognition {
  const { value } = document;
  if (isObject(value) && ('cases' in value || typeof value.domain === 'string')) return { kind: 'suite' };
  const claims = manifests.map((manifest) => ({
    manifest,
    claim: manifest.recognise?.({ path: document.file, value }),
  }));
  const outside = claims.find(({ claim }) => claim === 'suite');
  if (outside) return { kind: 'outside', manifest: outside.manifest };
  if (claims.some(({ claim }) => claim === 'support') || looksLikeTools(value) || isOurOutput(value))
    return { kind: 'support' };
  if (Array.isArray(value)) return { kind: likeliestDomain(value, manifests) ? 'list' : 'unknown' };
  if (!isObject(value)) return { kind: 'unknown' };
  const holdsCases = (item: unknown): boolean => Array.isArray(item) && likeliestDomain(item, manifests) !== undefined;
  const isAttempt = Object.keys(value).some((key) => nearest(key, ['cases', 'domain']) !== undefined);
  const isLoneCase =
    Object.keys(value).filter((key) => manifests.some(({ caseKeys }) => caseKeys.includes(key))).length > 1;
  return { kind: isAttempt || isLoneCase || Object.values(value).some(holdsCases) ? 'suite' : 'unknown' };
}

/** Results, journals and cassettes start with a format number. A mock script is a list of rules. */
function isOurOutput(value: unknown): boolean {
  const head: unknown = Array.isArray(value) ? value[0] : value;
  return isObject(head) && (typeof head.format === 'number' || (head === value && Array.isArray(head.rules)));
}

/** The domain that knows most of the cases' keys. A misspelt key counts for half, and a tie goes to the first. */
export function likeliestDomain(
  cases: readonly unknown[],
  manifests: readonly DomainManifest[],
): DomainManifest | undefined {
  const keys = new Set(cases.slice(0, SAMPLED_CASES).flatMap(keysOf));
  const scoreOf = ({ caseKeys }: DomainManifest): number =>
    [...keys].reduce((score, key) => score + (caseKeys.includes(key) ? 1 : nearest(key, caseKeys) ? 0.5 : 0), 0);
  const [best] = manifests
    .map((manifest) => ({ manifest, score: scoreOf(manifest) }))
    .sort((a, b) => b.score - a.score);
  return best && best.score > 0 ? best.manifest : undefined;
}

/** Two domains have `turns`, and only the keys inside tell them apart. */
function keysOf(testCase: unknown): string[] {
  if (!isObject(testCase)) return [];
  const turns = Array.isArray(testCase.turns) ? testCase.turns.filter(isObject) : [];
  const keys = [testCase, ...turns].flatMap((part) => Object.keys(part));
  return keys.filter((key) => !['id', 'reason', 'description', 'tags'].includes(key));
}
