import { once } from 'node:events';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '@rehearse/core';
import { createWorker, type PlayOptions } from '@rehearse/platform';
import type { Job } from 'bullmq';
import { playOptionsOf } from '../config/play-options.js';
import type { Config, Lane, QueueConfig } from '../config/schema.js';
import type { Log } from '../log.js';
import type { Context } from '../play-lane.js';
import { type JobAnswer, type JobData, type Link, openLink, settingsOf } from './link.js';
import { NightWorkers } from './night-workers.js';

export interface WorkerFlags {
  target?: string;
  baseUrl?: string;
  concurrency?: number;
  name?: string;
}

/** A trial that has lost this many workers may be what kills them, so it ends in an error. */
const MOST_TAKEOVERS = 3;

/** Serves every chosen lane until the signal aborts, and then finishes the trials in hand. */
export async function serve({ config, log, signal }: Context, flags: WorkerFlags): Promise<void> {
  const { queue } = config;
  const lanes = config.lanes.filter((lane) => lane.queue);
  if (queue === undefined || lanes.length === 0) {
    throw new InputError({ file: config.file, message: 'no lane uses a queue', remedy: 'add queue: { url: … }' });
  }
  const link = await openLink(queue, log);
  const label = [flags.name ?? `${hostname()}:${process.pid}`, flags.target && `(${flags.target})`]
    .filter(Boolean)
    .join(' ');
  // Every lane is checked before any takes a trial.
  const ready = await Promise.all(lanes.map((lane) => prepare(lane, config, flags)));
  const stops = ready.map((prepared) => consume(prepared, log.redact(label), queue, link, log));
  for (const { lane, concurrency } of ready) log.say(`${label} serves lane ${lane.name}, ${concurrency} at once`);

  if (!signal.aborted) await once(signal, 'abort');
  await Promise.all(stops.map((stop) => stop()));
}

interface Prepared {
  lane: Lane;
  options: PlayOptions;
  concurrency: number;
}

async function prepare(lane: Lane, config: Config, flags: WorkerFlags): Promise<Prepared> {
  const { target = lane.target, baseUrl = lane.options.baseUrl, concurrency = lane.options.concurrency } = flags;
  if (target === 'reference' && lane.target !== 'reference') {
    throw new InputError(`the reference assistant's passes would be taken for those of lane ${lane.name}'s target`);
  }
  const options = playOptionsOf({ ...lane, target, options: { ...lane.options, baseUrl, concurrency } }, config);
  if (flags.target !== undefined) options.targetFolder = '.';
  const trial = await createWorker(options);
  await trial.close();
  return { lane, options, concurrency: trial.concurrency };
}

/** Returns a function that stops it. */
function consume(
  { lane, options, concurrency }: Prepared,
  label: string,
  queue: QueueConfig,
  link: Link,
  log: Log,
): () => Promise<void> {
  const { bullmq, connection, prefix, onError } = link;
  const takeoverMs = Math.round(queue.takeover_s * 1000);
  const nightWorkers = new NightWorkers(options);

  const answer = async (job: Job<JobData>): Promise<JobAnswer> => {
    const { night, settings, trial } = job.data;
    // A heartbeat, so that the coordinator does not mistake a long trial for a dead worker.
    const heartbeat = setInterval(() => job.updateProgress(1).catch(onError), takeoverMs / 2);
    try {
      if (settings !== settingsOf(lane))
        throw new InputError(`its lane has the settings ${settingsOf(lane)}, not ${settings}`);
      const result = await nightWorkers.play(night, trial);
      return { result: { ...result, outcome: { ...result.outcome, worker: label } } };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      log.warn(error.message);
      return { refusal: log.redact(`worker ${label}: ${error.message}`) };
    } finally {
      clearInterval(heartbeat);
    }
  };
  const worker = new bullmq.Worker<JobData, JobAnswer>(lane.name, answer, {
    connection,
    prefix,
    concurrency,
    lockDuration: takeoverMs,
    stalledInterval: Math.round(takeoverMs / 4),
    maxStalledCount: MOST_TAKEOVERS,
  }).on('error', onError);
  return async (): Promise<void> => {
    // Trials that take longer than this are taken over by another worker.
    await Promise.race([worker.close(), sleep(takeoverMs)]);
    await nightWorkers.close();
  };
}
