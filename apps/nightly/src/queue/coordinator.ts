import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError, messageOf, TargetError } from '@rehearse/core';
import type { TrialJob, TrialResult } from '@rehearse/platform';
import type { Queue, QueueEvents } from 'bullmq';
import type { Lane, QueueConfig } from '../config/schema.js';
import type { Log } from '../log.js';
import { type JobAnswer, type JobData, type Link, openLink, settingsOf } from './link.js';

const EVENTS_KEPT_PER_JOB = 50;
const CLOSE_TIMEOUT_MS = 3000;

/** Hands trials to workers. The first answer to a trial wins, so a trial that is played twice counts once. */
export class Coordinator {
  private readonly night = randomUUID();
  private readonly pending = new Map<string, (answer: JobAnswer | Error) => void>();
  /** Jobs that were abandoned, to be removed so that no worker spends money on them. */
  private readonly abandoned: string[] = [];
  private readonly queue: Queue<JobData>;
  private readonly events: QueueEvents;
  private silence?: NodeJS.Timeout;
  private outage?: TargetError;
  private offered = 0;

  static async connect(config: QueueConfig, lane: Lane, log: Log): Promise<Coordinator> {
    const link = await openLink(config, log);
    // Start listening from the server's current time, so that no early answer is missed.
    const [seconds] = await link.connection.time();
    return new Coordinator(link, config, lane, `${Number(seconds) - 1}000-0`, log);
  }

  private constructor(
    private readonly link: Link,
    private readonly config: QueueConfig,
    private readonly lane: Lane,
    lastEventId: string,
    log: Log,
  ) {
    const { bullmq, connection, prefix, onError } = link;
    const streams = { events: { maxLen: config.in_flight * EVENTS_KEPT_PER_JOB } };
    this.queue = new bullmq.Queue<JobData>(lane.name, { connection, prefix, streams }).on('error', onError);
    this.events = new bullmq.QueueEvents(lane.name, { connection, prefix, lastEventId }).on('error', onError);
    this.events.on('active', () => this.silence?.refresh());
    this.events.on('progress', () => this.silence?.refresh());
    this.events.on('stalled', ({ jobId }) => {
      if (this.pending.has(jobId)) log.warn(`a worker fell silent, so trial ${jobId.split('_')[1]} goes to another`);
    });
    this.events.on('completed', ({ jobId, returnvalue }) => this.settle(jobId, returnvalue as unknown as JobAnswer));
    this.events.on('failed', ({ jobId, failedReason }) =>
      this.settle(jobId, new TargetError('crash', `no worker could finish it: ${failedReason}`)),
    );
  }

  readonly execute = async (trial: TrialJob, signal: AbortSignal): Promise<TrialResult> => {
    signal.throwIfAborted();
    if (this.outage !== undefined) throw this.outage;
    const jobId = `${this.night}_${++this.offered}`;
    const answered = new Promise<JobAnswer | Error>((resolve) => this.pending.set(jobId, resolve));
    const onAbort = (): void => this.abandon(jobId, signal.reason);
    signal.addEventListener('abort', onAbort);
    this.silence ??= setTimeout(() => this.giveUp(), this.config.wait_s * 1000);

    const data = { night: this.night, settings: settingsOf(this.lane), trial };
    this.queue
      .add('trial', data, { jobId, removeOnComplete: true, removeOnFail: true })
      .catch((error) => this.settle(jobId, new TargetError('outage', `the queue refused it: ${messageOf(error)}`)));
    const answer = await answered;
    signal.removeEventListener('abort', onAbort);
    if (answer instanceof Error) throw answer;
    if ('refusal' in answer) throw new InputError(answer.refusal);
    return answer.result;
  };

  async close(): Promise<void> {
    clearTimeout(this.silence);
    const tidy = async (): Promise<void> => {
      await Promise.allSettled(this.abandoned.map((jobId) => this.queue.remove(jobId)));
      await Promise.allSettled([this.events.close(), this.queue.close()]);
    };
    // Use a time-out, since these commands would wait for ever if the server is gone.
    await Promise.race([tidy(), sleep(CLOSE_TIMEOUT_MS)]);
    this.link.connection.disconnect();
  }

  private settle(jobId: string, answer: JobAnswer | Error): void {
    this.silence?.refresh();
    this.pending.get(jobId)?.(answer);
    this.pending.delete(jobId);
  }

  private abandon(jobId: string, cause: Error): void {
    this.abandoned.push(jobId);
    this.settle(jobId, cause);
  }

  private giveUp(): void {
    this.outage = new TargetError('outage', `no worker has answered for ${this.config.wait_s} s`);
    for (const jobId of [...this.pending.keys()]) this.abandon(jobId, this.outage);
  }
}
