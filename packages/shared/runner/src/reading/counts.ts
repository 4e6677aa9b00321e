import type { Check, Outcome, ReadingCounts, Row } from '@rehearse/core';

/** The unclear readings that stop a trial from passing: the decisive ones, or all of them if no check passed. */
export function unsettledIn(checks: readonly Check[]): Check[] {
  const unclear = checks.filter((check) => check.unclear && check.passed === null);
  return checks.some(({ passed }) => passed) ? unclear.filter(({ reading }) => reading?.decisive ?? true) : unclear;
}

export function isLetBy({ status, checks }: Outcome): boolean {
  return status === 'passed' && unsettledIn(checks).length > 0;
}

function isInOtherLanguage({ unclear, reading }: Check): boolean {
  return unclear === true && /^not.english$/.test(reading?.rule ?? '');
}

/** Undefined until a row has a reading. */
export function addReadings(counts: ReadingCounts | undefined, row: Row): ReadingCounts | undefined {
  if (!row.checks.some(({ reading, unclear }) => reading || unclear)) return counts;
  const { offline_passes = 0, unclear = 0, undecided = 0, let_by = 0 } = counts ?? {};
  const restsOnOffline = row.passed && row.checks.some(({ basis, passed }) => basis === 'offline' && passed);
  const isUnread = row.passed && !isLetBy(row) && row.checks.some(isInOtherLanguage);
  const unread_passes = (counts?.unread_passes ?? 0) + Number(isUnread);
  return {
    ...(unread_passes > 0 && { unread_passes }),
    offline_passes: offline_passes + Number(restsOnOffline),
    unclear: unclear + row.checks.filter((check) => check.unclear).length,
    undecided: undecided + Number(row.status === 'error' && row.error?.kind === 'unclear'),
    let_by: let_by + Number(row.passed && (isLetBy(row) || row.trials?.some((trial) => trial.let_by) === true)),
  };
}
