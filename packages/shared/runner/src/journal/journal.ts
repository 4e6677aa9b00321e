import { createHash } from 'node:crypto';
import {
  closeSync,
  existsSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  renameSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import {
  type Attachment,
  cannotWrite,
  type DetailedOutcome,
  type Exhibit,
  InputError,
  isObject,
  type Problem,
  type Redact,
  redactValue,
  tryParseJson,
} from '@rehearse/core';
import { fingerprint } from '../fingerprint.js';
import { NearbyReader, wholeLines } from './lines.js';
import { lockFolder } from './lock.js';

const FORMAT = 1;
export const JOURNAL_FILES = { current: 'journal.jsonl', previous: 'journal.previous.jsonl' } as const;

export interface TrialKey {
  target: string;
  /** The case's id. */
  case: string;
  /** Empty for the case as written. */
  variant: string;
  trial: number;
}

export interface TrialRecord extends TrialKey {
  /** A rerun by the regression gate. */
  extra?: boolean;
  outcome: DetailedOutcome;
}

export interface JournalHeader {
  started_at: string;
  /** Hashes of everything that must be unchanged to resume the run. The keys are used in error messages. */
  identity: Record<string, string>;
}

/**
 * One line for each trial, written when it ends. Only line offsets stay in memory, and totals are derived from the
 * file.
 */
export class Journal {
  readonly warnings: Problem[] = [];
  readonly file: string;
  /** How many trials it held when it was resumed. Undefined for a new journal. */
  resumedTrials?: number;
  readonly lateFaults: string[] = [];
  /** By target and case: an offset and a length for each record. */
  private readonly places = new Map<string, Map<string, number[]>>();
  private descriptor = -1;
  private size = 0;
  private readonly reader = new NearbyReader();

  private constructor(
    private readonly folder: string,
    public header: JournalHeader,
    private readonly unlock: () => void,
  ) {
    this.file = join(folder, JOURNAL_FILES.current);
  }

  static async open(folder: string, header: JournalHeader, resume: boolean): Promise<Journal> {
    let journal: Journal | undefined;
    try {
      journal = new Journal(folder, header, await lockFolder(folder));
      journal.start(resume);
      return journal;
    } catch (error) {
      journal?.close();
      throw error instanceof InputError ? error : cannotWrite(folder, 'the journal', error);
    }
  }

  /** Returns the record as it was written, with its secrets masked. */
  append(record: TrialRecord, redact?: Redact): TrialRecord {
    const json = JSON.stringify(record);
    const isClean = redact === undefined || redact(json) === json;
    const kept = isClean ? record : { ...record, outcome: redactValue(record.outcome, redact) };
    const offset = this.size;
    this.remember(kept, offset, this.write(isClean ? json : JSON.stringify(kept)));
    return kept;
  }

  /** Records a fault that belongs to no trial, so that resuming cannot make the run pass. */
  appendLateFault(message: string): void {
    this.write(JSON.stringify({ late_fault: message }));
    this.lateFaults.push(message);
  }

  recordsOf(target: string, id: string): TrialRecord[] {
    const places = this.places.get(target)?.get(id) ?? [];
    const records: TrialRecord[] = [];
    for (let at = 0; at < places.length; at += 2) {
      records.push(JSON.parse(this.reader.textAt(this.descriptor, this.size, places[at] ?? 0, places[at + 1] ?? 0)));
    }
    return records;
  }

  /** Named by content, so a picture that an older results file points to is never overwritten. */
  store({ kind, title, extension, content }: Attachment): Exhibit {
    const name = createHash('sha1').update(content).digest('hex').slice(0, 20);
    const path = `attachments/${name}.${extension.replace(/\W/g, '')}`;
    try {
      mkdirSync(join(this.folder, 'attachments'), { recursive: true });
      writeFileSync(join(this.folder, path), content);
    } catch (error) {
      throw cannotWrite(this.folder, 'an attachment', error);
    }
    return { kind, title, path };
  }

  close(): void {
    if (this.descriptor !== -1) closeSync(this.descriptor);
    this.descriptor = -1;
    this.unlock();
  }

  private start(resume: boolean): void {
    // Keep the old journal, so that forgetting --resume does not lose a run that cost money.
    if (!resume && existsSync(this.file)) renameSync(this.file, join(this.folder, JOURNAL_FILES.previous));
    this.descriptor = openSync(this.file, existsSync(this.file) ? 'r+' : 'w+');
    let [lineNumber, trials] = [0, 0];
    for (const { text, offset, length } of wholeLines(this.descriptor)) {
      const value = tryParseJson(text);
      if (++lineNumber === 1) this.header = this.checkHeader(value);
      else if (isRecord(value)) {
        this.remember(value, offset, length);
        trials++;
      } else if (isObject(value) && typeof value.late_fault === 'string') this.lateFaults.push(value.late_fault);
      else
        this.warnings.push({
          file: this.file,
          line: lineNumber,
          message: 'this line is damaged, so its trial is played again',
        });
      this.size = offset + length;
    }
    if (lineNumber > 0) this.resumedTrials = trials;
    if (lineNumber > 0) ftruncateSync(this.descriptor, this.size);
    else this.write(JSON.stringify({ format: FORMAT, ...this.header }));
  }

  private checkHeader(found: unknown): JournalHeader {
    const refuse = (message: string): InputError =>
      new InputError({
        file: this.file,
        line: 1,
        message: `cannot resume: ${message}`,
        remedy: 'run without --resume to start again',
      });
    if (!isObject(found) || !isObject(found.identity)) throw refuse('this is not a journal');
    if (found.format !== FORMAT) throw refuse(`the journal has format ${found.format}, which needs a newer Rehearse`);
    const { identity } = found;
    const differing = Object.entries(this.header.identity).filter(([name, hash]) => identity[name] !== hash);
    const changed = differing.filter(([name]) => name in identity || name === 'corpus');
    if (changed.length > 0)
      throw refuse(`the ${changed.map(([name]) => name).join(' and the ')} changed since the run began`);
    for (const [name] of differing.filter(([, hash]) => hash !== fingerprint(undefined))) {
      const message = `this journal is from an older Rehearse, and cannot show whether the ${name} changed`;
      this.warnings.push({ file: this.file, message, remedy: 'if it did, run without --resume' });
    }
    return { ...this.header, started_at: String(found.started_at) };
  }

  private remember(record: TrialKey, offset: number, length: number): void {
    const cases = this.places.get(record.target) ?? new Map<string, number[]>();
    this.places.set(record.target, cases);
    const places = cases.get(record.case);
    if (places === undefined) cases.set(record.case, [offset, length]);
    else places.push(offset, length);
  }

  /** Writes after the last complete line, overwriting any partial line that a full disk left. */
  private write(json: string): number {
    const bytes = Buffer.from(`${json}\n`);
    try {
      for (let done = 0; done < bytes.length; ) {
        done += writeSync(this.descriptor, bytes, done, bytes.length - done, this.size + done);
      }
    } catch (error) {
      throw cannotWrite(this.file, 'the journal', error);
    }
    this.size += bytes.length;
    return bytes.length;
  }
}

function isRecord(value: unknown): value is TrialRecord {
  return (
    isObject(value) && typeof value.case === 'string' && typeof value.trial === 'number' && isObject(value.outcome)
  );
}
