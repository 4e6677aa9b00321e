import { fileURLToPath } from 'node:url';
import { type Check, InputError, type Outcome } from '@rehearse/core';
import { readDocument } from '@rehearse/corpus';
import { guardFiles } from '@rehearse/files';
import { inPool, playCase } from '@rehearse/runner';
import { inputsOf } from '../inputs.js';
import type { RunOptions } from '../options/types.js';
import { RunResources } from '../run-resources.js';
import { resolveSettings, type Settings } from '../settings.js';
import { type Fitness, figuresOf, fitnessOf, type Measured, type ReaderFigures } from './figures.js';
import { samplesOfRows } from './labelled-replies.js';
import { samplesOfRulings } from './ruled-replies.js';
import type { Sample } from './sample.js';

const SHIPPED = fileURLToPath(new URL('../../labelled/replies.jsonl', import.meta.url));
/** Kinds of error that would recur on every later request, so calibration stops. */
const FATAL = ['auth', 'missing_model', 'input', 'budget'];

export interface Calibration {
  replies: number;
  /** The number of replies left out because a call or a matcher fails them regardless of their words. */
  failed_on_facts: number;
  offline: ReaderFigures;
  judge?: ReaderFigures & Fitness & { name: string; unanswered: number; first_error?: string };
}

/** Measures the offline reader, and any judge, on files of rulings or labelled replies, or else on the shipped ones. */
export async function calibrate(options: RunOptions = {}): Promise<Calibration> {
  const settings = await resolveSettings(options);
  const files = options.paths?.length ? options.paths : [SHIPPED];
  guardFiles({
    reads: { ...(await inputsOf(settings)), 'the replies': files },
    writes: { 'the figures': settings.output, 'the recording': settings.record },
  });
  const all = (await Promise.all(files.map((file) => samplesIn(file, settings)))).flat();
  const samples: Sample[] = [];
  const offline: Measured[] = [];
  for (const sample of all) {
    const { outcome } = await playCase(sample.domain, sample.testCase, sample.assistant);
    if (outcome.checks.some(({ passed, basis }) => passed === false && basis === 'fact')) continue;
    samples.push(sample);
    offline.push({ ...sample, passed: outcome.status === 'passed' || (outcome.status === 'failed' ? false : null) });
  }
  if (samples.length === 0)
    throw new InputError(`no reply with a verdict on its words was found in ${files.join(', ')}`);
  return {
    replies: samples.length,
    failed_on_facts: all.length - samples.length,
    offline: figuresOf(offline),
    judge: settings.options.judge === undefined ? undefined : await measureJudge(samples, settings),
  };
}

async function samplesIn(file: string, { entries, onWarning }: Settings): Promise<Sample[]> {
  const document = readDocument(file);
  return Array.isArray(document.value) ? samplesOfRows(document, entries) : samplesOfRulings(file, onWarning);
}

async function measureJudge(samples: readonly Sample[], settings: Settings): Promise<Calibration['judge']> {
  const domains = new Map(samples.map(({ domain }) => [domain.name, domain]));
  // Rulings are turned off, since they would override the judge that is being measured.
  const resources = await RunResources.open({ ...settings, target: undefined, rulings: undefined }, domains, []);
  const signal = settings.signal ?? new AbortController().signal;
  const outcomes = new Map<Sample, Outcome>();
  const ask = async (sample: Sample): Promise<void> => {
    const { outcome } = await resources.trialRunner.play(
      sample.testCase,
      sample.assistant,
      { variant: '', trial: 0 },
      signal,
    );
    if (FATAL.includes(outcome.error?.kind ?? ''))
      throw new InputError(resources.secrets.redact(outcome.error?.message ?? ''));
    outcomes.set(sample, outcome);
  };
  try {
    await inPool(samples, settings.concurrency, ask, () => false);
  } finally {
    await resources.close();
  }
  const measured = samples.map((sample) => ({ ...sample, passed: verdictOfJudge(outcomes.get(sample)?.checks ?? []) }));
  const unanswered = [...outcomes.values()].filter(({ checks }) => !checks.some(({ reading }) => reading?.answers));
  return {
    name: resources.secrets.redact(settings.options.judge ?? ''),
    ...figuresOf(measured),
    ...fitnessOf(measured),
    unanswered: unanswered.length,
    first_error: unanswered[0]?.error && resources.secrets.redact(unanswered[0].error.message),
  };
}

/** Uses only the judge's answers, so that the offline reader cannot hide the judge's mistakes. */
function verdictOfJudge(checks: readonly Check[]): boolean | null {
  const answers = checks.flatMap(({ reading }) => (reading?.messages.length ? [reading.answers?.judge] : []));
  if (answers.includes(false)) return false;
  return answers.length > 0 && answers.every(Boolean) ? true : null;
}
