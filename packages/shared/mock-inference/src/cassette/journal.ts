import { appendFileSync, closeSync, fstatSync, openSync, statSync } from 'node:fs';
import { cannotWrite, countOf, InputError } from '@rehearse/core';
import { prepareFile, writeAtomically } from '@rehearse/files';
import { type CassetteData, emptyCassetteData, type RecordedConversation, type RecordedTarget } from './data.js';
import { asDocument, asLines, type Entry, lineOf, readCassetteData, tidy } from './file.js';
import { isWhole, mergeRecordings, withoutOutdatedTrials } from './merge.js';
import type { CassetteOptions } from './types.js';

/** Pretty printing makes a cassette several times larger, and past this size it could not be read back. */
const LARGEST_DOCUMENT_BYTES = 100 * 2 ** 20;
const WHAT = 'the cassette';

/** Appends to a cassette as answers arrive. An existing file is not touched until there is a new answer. */
export class Journal {
  /** What the file held when the recording began. */
  readonly earlier: CassetteData | undefined;
  private readonly hasAnswers: boolean;
  private readonly targets = new Set<string>();
  private waiting: Entry[] = [];
  private descriptor?: number;
  private failure?: InputError;
  private isClosed = false;

  constructor(
    private readonly file: string,
    private readonly options: Pick<CassetteOptions, 'keep' | 'onWarning'>,
  ) {
    this.earlier = readCassetteData(file);
    this.hasAnswers = this.earlier?.conversations.some(isWhole) === true;
    prepareFile(file, WHAT);
  }

  /** Holds an entry back until the next answer is written. */
  prepare(entry: Entry): void {
    if ('target' in entry) this.targets.add(entry.target.name);
    this.waiting.push(entry);
  }

  /** Once a write has failed, later ones fail too, since they would follow an incomplete line. */
  write(entry: Entry): void {
    if (this.isClosed) return;
    if (this.failure !== undefined) throw this.failure;
    this.waiting.push(entry);
    const isAnswer = 'step' in entry && entry.step.error === undefined;
    if (isAnswer || this.descriptor !== undefined || !this.hasAnswers) this.flush();
  }

  end(conversation: number): void {
    if (this.failure === undefined) this.write({ ended: conversation });
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    try {
      if (this.failure !== undefined) return;
      const hasNewExchange = this.waiting.some((entry) => 'exchange' in entry && entry.exchange.error === undefined);
      if (this.descriptor !== undefined || this.earlier === undefined || hasNewExchange) this.finish();
      else this.warn('the recording got no answer, so the cassette is as it was');
    } finally {
      if (this.descriptor !== undefined) closeSync(this.descriptor);
    }
  }

  /** Returns the file's descriptor. */
  private flush(): number {
    try {
      if (this.descriptor === undefined) {
        // Read again, as another run may have recorded since this one began.
        writeAtomically(
          this.file,
          asLines(this.withTargetsMarked(readCassetteData(this.file) ?? emptyCassetteData())),
          WHAT,
        );
        this.descriptor = openSync(this.file, 'a');
      }
      appendFileSync(this.descriptor, this.waiting.map(lineOf).join(''));
      this.waiting = [];
      return this.descriptor;
    } catch (error) {
      this.failure = error instanceof InputError ? error : cannotWrite(this.file, WHAT, error);
      throw this.failure;
    }
  }

  /** If this recording has a new target, marks the cassette's other targets as superseded. */
  private withTargetsMarked(contents: CassetteData): CassetteData {
    const current = new Set(contents.targets.filter((target) => !target.superseded).map(({ name }) => name));
    if (this.options.keep || [...this.targets].every((name) => current.has(name))) return contents;
    const mark = (target: RecordedTarget): RecordedTarget => ({ ...target, superseded: true });
    return { ...contents, targets: contents.targets.map(mark) };
  }

  private finish(): void {
    const { ino, size } = fstatSync(this.flush());
    if (statSync(this.file, { throwIfNoEntry: false })?.ino !== ino) {
      const remedy = 'record again, and give runs that overlap a file each';
      throw new InputError({ file: this.file, message: 'the cassette was replaced during the recording', remedy });
    }
    const contents = tidy(
      readCassetteData(this.file, (earlier, latest) => this.merge(earlier, latest)) ?? emptyCassetteData(),
    );
    const staysLines = /\.(jsonl|ndjson)$/i.test(this.file) || size > LARGEST_DOCUMENT_BYTES;
    writeAtomically(this.file, staysLines ? asLines(contents) : asDocument(contents), WHAT);
  }

  private merge(earlier: RecordedConversation[], latest: RecordedConversation[]): RecordedConversation[] {
    if (this.options.keep) return mergeRecordings(earlier, latest);
    const merged = mergeRecordings(latest.every(isWhole) ? withoutOutdatedTrials(earlier, latest) : earlier, latest);
    const old = new Set(earlier);
    const kept = merged.filter((conversation) => old.has(conversation)).length;
    if (kept > 0) {
      const what = countOf(kept, 'earlier conversation');
      this.warn(`the cassette keeps ${what} that this run did not play to the end`, 'delete the file to start afresh');
    }
    return merged;
  }

  private warn(message: string, remedy?: string): void {
    this.options.onWarning?.({ file: this.file, message, remedy });
  }
}
