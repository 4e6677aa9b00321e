import type { Case, Problem } from '@rehearse/core';
import { guardFiles } from '@rehearse/files';
import { type Audit, auditCases } from '@rehearse/runner';
import { inputsOf } from './inputs.js';
import { reportFormatOf } from './old-reports.js';
import type { CorpusOptions } from './options/types.js';
import { loadSelection } from './select.js';
import { resolveSettings } from './settings.js';

export interface Validation {
  cases: Case[];
  warnings: Problem[];
}

/** Loads the selected cases without starting a target. Throws an `InputError` with every problem in the suites. */
export async function listCases(options: CorpusOptions): Promise<Case[]> {
  return (await loadSelection(await resolveSettings(options))).cases;
}

/** Like `listCases`, but also returns warnings, including one for each case that gives no reason. */
export async function validate(options: CorpusOptions): Promise<Validation> {
  const warnings: Problem[] = [];
  const onWarning = (problem: Problem): void => void warnings.push(problem);
  const { cases } = await loadSelection(await resolveSettings({ ...options, onWarning }));
  const unexplained = cases
    .filter(({ reason }) => reason === undefined)
    .map(({ source, title }) => ({
      ...source,
      case: title,
      message: 'the case has no reason',
      remedy: 'add "reason:", so that a failure explains itself',
    }));
  return { cases, warnings: [...warnings, ...unexplained] };
}

/**
 * Finds the cases that a wrong assistant would pass. It refuses an `output` for the findings that is one of its inputs.
 */
export async function audit({ output, ...options }: CorpusOptions & { output?: string }): Promise<Audit> {
  const settings = await resolveSettings(options);
  const { corpus, cases } = await loadSelection(settings);
  if (output !== undefined) {
    // The previous audit's output may be in the same folder as the suites, and is not an input.
    const passedOver = reportFormatOf(output) === undefined ? [] : [output];
    const reads = { ...(await inputsOf(settings, corpus, passedOver)), 'the baseline': settings.baseline };
    guardFiles({ reads, writes: { 'the findings': output } });
  }
  // The audit calls no model, so it has no helper either.
  const helpers = settings.table.filter(({ type }) => type === 'helper').map(({ name }) => [name, undefined]);
  return auditCases(cases, corpus.domains, { ...settings.options, ...Object.fromEntries(helpers) });
}
