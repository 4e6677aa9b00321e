import { type Case, type Domain, localTarget, type Outcome, type Target, truncate } from '@rehearse/core';
import { createLoadContext, locate } from '@rehearse/corpus';
import { domain } from '../domain.js';
import { type ImportedCase, writtenFormOf } from './imported-case.js';

export type PlayCase = (domain: Domain, testCase: Case, target: Target) => Promise<Outcome>;

/**
 * Checks that the case loads and that the recorded assistant passes it. Otherwise it is marked for review, keeping only
 * the parts that load.
 */
export async function verified(imported: ImportedCase, play: PlayCase): Promise<ImportedCase> {
  const problem = await problemWith(imported, play);
  if (problem === undefined) return imported;
  if (imported.reviewReason === undefined) return verified({ ...imported, reviewReason: truncate(problem, 300) }, play);
  return { ...imported, unreviewed: {} };
}

async function problemWith(imported: ImportedCase, play: PlayCase): Promise<string | undefined> {
  const context = createLoadContext();
  const source = { file: 'import' };
  // As JSON, which drops the keys that have no value, as the file will.
  const cases = [locate(JSON.parse(JSON.stringify(writtenFormOf(imported))), source)];
  const settings = locate(imported.tools.length > 0 ? { tools: imported.tools } : {}, source);
  const [draft] = await domain.load({ name: 'import', document: settings, settings, cases }, context);
  if (draft === undefined || context.errors.length > 0)
    return `it cannot be a case as it is: ${context.errors[0]?.message}`;
  const { recorded, reviewReason } = imported;
  if (recorded === undefined || reviewReason !== undefined) return undefined;

  const replies = [...recorded];
  const target = localTarget('the log', () => () => replies.shift() ?? '');
  const testCase = { ...draft, id: imported.key, index: 0, domain: domain.name, tags: [], groups: [] };
  const { status, checks, error } = await play(domain as Domain, testCase, target);
  const failed = checks.find(({ passed }) => passed === false);
  return status === 'passed'
    ? undefined
    : failed
      ? `${failed.name}: ${failed.message}`
      : error?.message.replace(/; settle it.*/, '');
}
