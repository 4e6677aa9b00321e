import { hash } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import {
  type Attachment,
  type Case,
  type Check,
  type Clock,
  type Conversation,
  createRandom,
  type DetailedOutcome,
  type Domain,
  type DomainOptions,
  faultOf,
  type Hear,
  InputError,
  type Judgement,
  type PerformContext,
  systemClock,
  type Target,
} from '@rehearse/core';
import { forDisplay, isUnsafe, outcomeOf } from './outcome.js';
import { judgeTrial, type Readers } from './reading/judge-trial.js';
import { addUsage, SessionRecorder } from './session-recorder.js';
import { inputsHash, isPlainData, type StoredTrial } from './stored/trial.js';

export const DEFAULT_TIMEOUT_MS = 60_000;

export interface PlayOptions {
  seed?: number;
  trial?: number;
  variant?: string;
  /** For each request. */
  timeoutMs?: number;
  acceptRepairs?: boolean;
  options?: DomainOptions;
  hear?: Hear;
  /** Finds the other targets that a case asks for, such as a model judge. */
  helper?(name: string, role?: 'judge'): Promise<Target>;
  readers?: Readers;
  /** Also returns the trial in the form that `judgeStored` takes. */
  keepsTranscript?: boolean;
  clock?: Clock;
  signal?: AbortSignal;
}

export interface Played {
  outcome: DetailedOutcome;
  attachments: Attachment[];
  stored?: StoredTrial;
}

const asWritten: Hear = async (utterance: string): Promise<string> => utterance;
const neverAborted = new AbortController().signal;
setMaxListeners(0, neverAborted);

/** Plays and judges one trial of one case. An outage or a crash gives an `error` outcome; only an abort rejects. */
export async function playCase<Spec, Transcript>(
  domain: Domain<Spec, Transcript>,
  testCase: Case<Spec>,
  target: Target,
  options: PlayOptions = {},
): Promise<Played> {
  const { seed = 0, trial = 0, variant = '', clock = systemClock, signal = neverAborted } = options;
  const { recorder, helpers } = recordersFor(testCase, options);
  const flagged: Check[] = [];
  const context: PerformContext = {
    target: { name: target.name, capabilities: target.capabilities },
    open: () => recorder.open(target),
    openHelper: (name: string) => openHelper(helpers, options, name),
    hear: options.hear ?? asWritten,
    random: createRandom(seed, testCase.id, variant, trial),
    clock,
    signal,
    options: options.options ?? {},
    flagUnsafe: (check) => void flagged.push({ ...check, passed: false, unsafe: true }),
  };

  const played: Omit<StoredTrial, 'inputs'> = { readings: recorder.readings, flagged };
  const fail = (error: unknown): void => {
    played.fault ??= faultOf(error);
  };
  try {
    if (testCase.skip === undefined) played.transcript = { value: await domain.perform(testCase, context) };
  } catch (error) {
    fail(error);
  }
  if (recorder.isOpen) await recorder.closeAll().catch(fail);
  return judgePlayed(domain, testCase, played, options, helpers);
}

/** Judges a stored trial with the current case and readers. The only target that it calls is the judge. */
export function judgeStored(
  domain: Domain,
  testCase: Case,
  stored: StoredTrial,
  options: PlayOptions,
): Promise<Played> {
  return judgePlayed(domain, testCase, stored, options, recordersFor(testCase, options).helpers);
}

async function judgePlayed<Spec, Transcript>(
  domain: Domain<Spec, Transcript>,
  testCase: Case<Spec>,
  played: Omit<StoredTrial, 'inputs'>,
  options: PlayOptions,
  helpers: SessionRecorder,
): Promise<Played> {
  const { readers, signal } = options;
  const { readings, flagged = [] } = played;
  const judge = options.options?.judge;
  let judgement: Judgement = { checks: [], skipped: testCase.skip };
  let fault = played.fault;
  const fail = (error: unknown): void => {
    fault ??= faultOf(error);
  };
  try {
    if (played.transcript !== undefined) {
      const trial = { domain, testCase, transcript: played.transcript.value as Transcript, seen: readings.transcripts };
      const openJudge = judge === undefined ? undefined : () => openHelper(helpers, options, judge, 'judge');
      judgement = await judgeTrial(trial, readers, openJudge);
    }
    if (judgement.fault !== undefined) fail(judgement.fault);
  } catch (error) {
    fail(error);
  }
  if (helpers.isOpen) await helpers.closeAll().catch(fail);
  const isJudgedUnsafe = judgement.checks.some(isUnsafe);
  // An aborted trial is discarded and replayed on resuming, unless it included an unsafe action, which must be
  // recorded.
  if (signal?.aborted && fault !== undefined && flagged.length === 0 && !isJudgedUnsafe) throw signal.reason;

  const outcome = outcomeOf({
    judgement,
    described: domain.describe?.(testCase),
    readings: { ...readings, usage: addUsage(readings.usage, helpers.readings.usage) },
    fault,
    flagged,
    acceptRepairs: options.acceptRepairs === true,
    passUnclear: readers?.passUnclear,
  });
  const attachments = judgement.attachments ?? [];
  if (!options.keepsTranscript) return { outcome, attachments };
  const transcripts = judgement.transcripts ? [] : readings.transcripts.map((messages) => messages.map(forDisplay));
  const stored: StoredTrial = {
    inputs: inputsHash(domain, testCase),
    transcript: isPlainData(played.transcript) ? played.transcript : undefined,
    readings: { ...readings, transcripts },
    flagged: flagged.length > 0 && !isJudgedUnsafe ? flagged : undefined,
    fault: played.fault,
  };
  return { outcome, attachments, stored };
}

function recordersFor(testCase: Case, options: PlayOptions): { recorder: SessionRecorder; helpers: SessionRecorder } {
  const {
    trial = 0,
    variant = '',
    clock = systemClock,
    signal = neverAborted,
    timeoutMs = DEFAULT_TIMEOUT_MS,
  } = options;
  const key = hash('sha1', `${testCase.id}\n${variant}`).slice(0, 12);
  const limits = { signal, timeoutMs };
  return {
    recorder: new SessionRecorder({ key, trial }, limits, clock),
    helpers: new SessionRecorder({ key: `${key}.helper`, trial }, limits, clock),
  };
}

async function openHelper(
  helpers: SessionRecorder,
  { helper }: PlayOptions,
  name: string,
  role?: 'judge',
): Promise<Conversation> {
  if (helper === undefined) throw new InputError(`the case needs the target "${name}", and none was given`);
  return helpers.open(await helper(name, role));
}
