// `transcripts.jsonl`: a header, and then one line for each trial. A later line for the same trial replaces an earlier.
import { appendFileSync, closeSync, existsSync, fstatSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { cannotWrite, InputError, isObject, type JsonObject, tryParseJson } from '@rehearse/core';
import type { TrialKey } from '../journal/journal.js';
import { wholeLines } from '../journal/lines.js';
import type { ScheduledTarget } from '../schedule.js';
import type { StoredTrial } from './trial.js';

const FORMAT = 1;
export const TRANSCRIPTS_FILE = 'transcripts.jsonl';

export interface TranscriptsHeader {
  started_at: string;
  targets: string[];
  /** The options that decided which trials there are, by their config keys. */
  options: JsonObject;
}

export class TranscriptWriter {
  private readonly file: string;
  private readonly descriptor: number;

  constructor(
    folder: string,
    header: TranscriptsHeader,
    resume: boolean,
    private readonly redact: (text: string) => string = (text) => text,
  ) {
    this.file = join(folder, TRANSCRIPTS_FILE);
    this.descriptor = this.writing(() => openSync(this.file, resume ? 'a' : 'w'));
    // When appending, write an empty line first, to end any partial line left by a killed run.
    this.write(fstatSync(this.descriptor).size > 0 ? '' : redact(JSON.stringify({ format: FORMAT, ...header })));
  }

  /** Wraps a target so that each of its trials is stored when it ends. */
  wrap(scheduled: ScheduledTarget): ScheduledTarget {
    const play: ScheduledTarget['play'] = async (testCase, key, signal) => {
      const played = await scheduled.play(testCase, key, signal);
      if (played.stored !== undefined) this.append(key, played.stored);
      return played;
    };
    return { ...scheduled, play };
  }

  /** A trial that contains a secret is not stored, since masking it could hide a failure on rejudging. */
  private append(key: TrialKey, stored: StoredTrial): void {
    const json = JSON.stringify(Object.assign({}, key, { stored }));
    this.write(this.redact(json) === json ? json : this.redact(JSON.stringify({ ...key, held_secret: true })));
  }

  /** Records a fault after the last trial, so that it still counts when the run is judged again. */
  appendLateFault(message: string): void {
    this.write(JSON.stringify({ late_fault: message }));
  }

  close(): void {
    closeSync(this.descriptor);
  }

  private write(line: string): void {
    this.writing(() => appendFileSync(this.descriptor, `${line}\n`));
  }

  private writing<Result>(action: () => Result): Result {
    try {
      return action();
    } catch (error) {
      throw cannotWrite(this.file, 'the transcripts', error);
    }
  }
}

/** Keeps only line offsets in memory. */
export class TranscriptReader {
  readonly header: TranscriptsHeader;
  readonly lateFaults = new Set<string>();
  private readonly descriptor: number;
  private readonly places = new Map<string, [offset: number, length: number]>();

  constructor(folder: string) {
    this.header = readTranscriptsHeader(folder);
    this.descriptor = openSync(join(folder, TRANSCRIPTS_FILE), 'r');
    for (const { text, offset, length } of wholeLines(this.descriptor)) {
      const record = tryParseJson(text);
      if (isObject(record) && typeof record.late_fault === 'string') this.lateFaults.add(record.late_fault);
      if (isObject(record) && 'case' in record)
        this.places.set(nameOf(record as JsonObject & TrialKey), [offset, length]);
    }
  }

  /** The trial, or why it cannot be judged again. */
  find(key: TrialKey): StoredTrial | string {
    const [offset, length] = this.places.get(nameOf(key)) ?? [];
    if (length === undefined) return 'no transcript of this trial is stored';
    const bytes = Buffer.alloc(length);
    readSync(this.descriptor, bytes, 0, length, offset ?? 0);
    const { stored } = JSON.parse(bytes.toString()) as { stored?: StoredTrial };
    if (stored === undefined) return 'its transcript held a secret, and so was not stored';
    return (stored.transcript ?? stored.fault)
      ? stored
      : "its domain's transcript is not plain data, and so was not stored";
  }

  close(): void {
    closeSync(this.descriptor);
  }
}

export function readTranscriptsHeader(folder: string): TranscriptsHeader {
  const file = join(folder, TRANSCRIPTS_FILE);
  if (!existsSync(file)) {
    const remedy = 'give the --out-dir of an earlier run, or play the cases again';
    throw new InputError({ file: folder, message: 'this folder holds no stored transcripts', remedy });
  }
  const descriptor = openSync(file, 'r');
  const [first] = wholeLines(descriptor);
  closeSync(descriptor);
  const header = tryParseJson(first?.text ?? '');
  if (!isObject(header) || !Array.isArray(header.targets) || !isObject(header.options))
    throw new InputError({ file, line: 1, message: 'this is not a file of transcripts' });
  if (header.format !== FORMAT)
    throw new InputError({ file, line: 1, message: `it has format ${header.format}, which needs a newer Rehearse` });
  return { started_at: String(header.started_at), targets: header.targets.map(String), options: header.options };
}

function nameOf(key: TrialKey): string {
  return JSON.stringify([key.target, key.case, key.variant, key.trial]);
}
