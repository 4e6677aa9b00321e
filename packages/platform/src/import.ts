import { createSecrets, InputError, type Tool } from '@rehearse/core';
import { createLoadContext } from '@rehearse/corpus';
import { discover, judgeLog, loadJudges } from '@rehearse/corpus/logs';
import { guardFiles, writeAtomically } from '@rehearse/files';
import { playCase } from '@rehearse/runner';
import type { ImportCounts } from '@rehearse/voice-commands/logs';
import { inputsOf } from './inputs.js';
import type { RunOptions } from './options/types.js';
import { logJudges } from './score.js';
import { resolveSettings } from './settings.js';

export type { ImportCounts };

export interface ImportOptions
  extends Pick<RunOptions, 'paths' | 'config' | 'options' | 'headers' | 'env' | 'onWarning'> {
  /** The YAML suite to write, or to add to. */
  output: string;
  /** The most cases to add. */
  limit?: number;
  /** The URL of a running MCP server, whose tools the suite gets. */
  mcp?: string;
  /** Leaves e-mail addresses, phone and card numbers and secrets as they are. */
  keepPrivate?: boolean;
}

/** Makes cases of logs, traces and promptfoo configs, as `rehearse import` does. */
export async function importSuite({
  output,
  limit,
  mcp,
  keepPrivate,
  paths = [],
  ...options
}: ImportOptions): Promise<ImportCounts> {
  const settings = await resolveSettings(options);
  const context = createLoadContext(settings.options);
  const files = (await discover(paths, context)).map(({ file }) => file);
  const reads = { ...(await inputsOf(settings)), 'a log': files };
  guardFiles({ reads, writes: { 'the suite': output } });
  if (!/\.ya?ml$/i.test(output))
    throw new InputError({ file: output, message: 'an imported suite is YAML', remedy: 'end its name in .yaml' });
  if (limit !== undefined && !(Number.isInteger(limit) && limit > 0))
    throw new InputError('--limit must be a whole number, 1 or more');
  const judges = await loadJudges(await logJudges(), context);
  context.assertValid();
  guardFiles({ reads: { 'a file that an option names': [...context.files] }, writes: { 'the suite': output } });

  const secrets = createSecrets(settings.env);
  let tools: Tool[] | undefined;
  if (mcp !== undefined)
    tools = await (await import('@rehearse/serve/client')).toolsOfServer(mcp, settings.headers, secrets);
  const expectsCalls = tools !== undefined || judges.some((judge) => judge.expectsCalls);
  const { importCases } = await import('@rehearse/voice-commands/logs');
  const { text, counts } = await importCases({
    files,
    output,
    limit,
    tools,
    context,
    redact: keepPrivate ? undefined : secrets.redact,
    judge: (conversation, recordsCalls) =>
      judgeLog(judges, { ...conversation, ...(tools && { tools }) }, { recordsCalls: recordsCalls || expectsCalls }),
    play: async (domain, testCase, target) => (await playCase(domain, testCase, target)).outcome,
  });
  context.assertValid();
  if (counts.added + counts.known === 0)
    throw new InputError({
      message: 'there is nothing to import',
      remedy: 'give a log in which a user gets an answer, a promptfoo config, or --mcp URL',
    });
  for (const warning of context.warnings)
    settings.onWarning?.({ ...warning, message: secrets.redact(warning.message) });
  if (text !== undefined) writeAtomically(output, text, 'the suite');
  return counts;
}
