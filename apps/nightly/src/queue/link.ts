import { InputError, messageOf, stableStringify } from '@rehearse/core';
import type { TrialJob, TrialResult } from '@rehearse/platform';
import { verdictOptions } from '@rehearse/platform/options';
import type { Redis } from 'ioredis';
import type { Lane, QueueConfig } from '../config/schema.js';
import { expand } from '../config/variables.js';
import type { Log } from '../log.js';

/** Identifies a trial. It has no path, command or address, since a worker takes those from its own config. */
export interface JobData {
  night: string;
  settings: string;
  trial: TrialJob;
}

export type JobAnswer = { result: TrialResult } | { refusal: string };

export interface Link {
  bullmq: typeof import('bullmq');
  connection: Redis;
  prefix: string;
  /** Warns once about each kind of error, even if reconnecting repeats it. */
  onError(error: Error): void;
}

const CONNECT_TIMEOUT_MS = 10_000;

/** What a coordinator and its workers must agree on, beside the cases themselves. */
export function settingsOf({ table, options }: Lane): string {
  return stableStringify(verdictOptions(table, options));
}

export async function openLink({ url, prefix }: QueueConfig, log: Log): Promise<Link> {
  const [bullmq, { Redis }] = await Promise.all([import('bullmq'), import('ioredis')]).catch((error) => {
    if (error?.code !== 'ERR_MODULE_NOT_FOUND') throw error;
    throw new InputError({ message: 'a queue needs two more packages', remedy: 'run "npm install bullmq ioredis@5"' });
  });
  const connection = new Redis(expand(url, 'queue.url'), { maxRetriesPerRequest: null });
  try {
    await new Promise((resolve, reject) => {
      connection.once('ready', resolve).on('error', reject);
      setTimeout(() => reject(new Error('it did not answer')), CONNECT_TIMEOUT_MS).unref();
    });
  } catch (error) {
    connection.disconnect();
    throw new Error(`the queue cannot be reached: ${messageOf(error) || (error as NodeJS.ErrnoException).code}`);
  }
  const seen = new Set<string>();
  const onError = ({ message }: Error): void => {
    if (!seen.has(message)) log.warn(`queue: ${message}`);
    seen.add(message);
  };
  return { bullmq, connection, prefix, onError };
}
