import { type CallOutcome, type Case, type Domain, type ExecutedCall, InputError } from '@rehearse/core';
import type { CorpusOptions, PlayOptions } from '../options/types.js';
import { loadSelection } from '../select.js';
import { resolveSettings } from '../settings.js';
import { openWorld } from './open-world.js';
import { startServer } from './server.js';

export interface ServeCaseOptions extends CorpusOptions, Pick<PlayOptions, 'servePort'> {
  onCall?(call: ExecutedCall, outcome: CallOutcome): void;
  onUnsafe?(message: string): void;
}

export interface ServedCase {
  case: Case;
  /** How many cases were selected, of which the first is served. */
  selected: number;
  /** The addresses and the token, as variables for the app. */
  env: Record<string, string>;
  close(): Promise<void>;
}

/** Keeps one case's world up, as `rehearse serve` does. Nothing is judged. */
export async function serve({ onCall, onUnsafe, ...options }: ServeCaseOptions): Promise<ServedCase> {
  const settings = await resolveSettings(options);
  const { corpus, cases } = await loadSelection(settings);
  const testCase = cases.find(({ skip }) => skip === undefined) ?? (cases[0] as Case);
  const domain = corpus.domains.get(testCase.domain) as Domain;
  const unskipped = { ...testCase, skip: undefined };
  const { tools, world } = await openWorld(domain, unskipped, settings, ({ message }) => onUnsafe?.(message));
  if (world === undefined) {
    throw new InputError({ ...testCase.source, message: `a case of ${domain.name} has no tools or house to serve` });
  }
  const server = await startServer(settings, [domain], { tools: true, onCall });
  await server.hold(tools, world);
  const close = async (): Promise<void> => void (await server.close());
  return { case: testCase, selected: cases.length, env: server.env, close };
}
