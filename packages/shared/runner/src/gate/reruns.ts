import type { Gate, Row, Trial } from '@rehearse/core';
import { byVariant, countStatus, hasFailed, passesNeeded, trialsOf } from '../row.js';
import type { BaselineCase } from './baseline.js';

/** A case that passes half the time fails this often in a row once in a million runs. */
export const FAILURES_FOR_A_BREAK = 20;
/** Used when the whole suite has already regressed, so that reruns cannot change the verdict. */
export const FAILURES_WHEN_DECIDED = 3;
const ERRORS_BEFORE_GIVING_UP = 3;

/** Whether the case fails now in a way that it did not in the baseline. */
export function isNewFailure(before: BaselineCase, row: Row): boolean {
  if (row.status !== 'failed') return false;
  return !isKnownToFail(before) || watchedVariants(before, row).some(([, trials]) => hasFailed(trials, row.gate));
}

function isKnownToFail({ status, works }: BaselineCase): boolean {
  return status === 'failed' && !works;
}

/** The variants to check. If the case was already failing, these are only the variants that passed in the baseline. */
function watchedVariants(before: BaselineCase, row: Row): [variant: string, trials: Trial[]][] {
  const variants = [...byVariant(trialsOf(row))];
  return isKnownToFail(before) ? variants.filter(([name]) => before.workingVariants?.includes(name)) : variants;
}

/** The checked variants that have not yet passed. */
export function unclearedVariants(before: BaselineCase, row: Row): [variant: string, trials: Trial[]][] {
  return watchedVariants(before, row).filter(([, trials]) => !isCleared(trials, row.gate));
}

/** One pass clears a case. A case with its own `gate` must reach that share of passes over all its trials. */
function isCleared(trials: readonly Trial[], gate: Gate | undefined): boolean {
  const passes = countStatus(trials, 'passed');
  const failures = countStatus(trials, 'failed');
  return failures === 0 || passes >= (gate === undefined ? 1 : passesNeeded(passes + failures, gate));
}

/** Whether so many reruns had no verdict that the failure can be neither confirmed nor cleared. */
export function hasTooManyErrors(trials: readonly Trial[]): boolean {
  const unjudged = trials.filter(({ extra, status }) => extra && (status === 'error' || status === 'skipped'));
  return unjudged.length >= ERRORS_BEFORE_GIVING_UP;
}

/** The next rerun of a newly failing case. Undefined once it has passed, is confirmed, or keeps ending in errors. */
export function nextRerun(
  before: BaselineCase,
  row: Row,
  limit: number,
): { variant: string; trial: number } | undefined {
  const [variant, trials] = unclearedVariants(before, row)[0] ?? [];
  if (row.unsafe || variant === undefined || trials === undefined || hasTooManyErrors(trials)) return undefined;
  const judged = countStatus(trials, 'passed') + countStatus(trials, 'failed');
  return judged < Math.max(limit, 2 * (row.gate?.of ?? 0)) ? { variant, trial: trials.length } : undefined;
}
