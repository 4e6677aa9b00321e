import { hash } from 'node:crypto';
import { InputError } from '@rehearse/core';
import { exchangesOf, type LogMessage } from '@rehearse/corpus/logs';
import { gistOf } from '@rehearse/reading/user';
import type { ImportedCase } from './imported-case.js';

/** Kept below the size limit for a YAML suite. */
export const MOST_SUITE_BYTES = 15_000_000;
/** A case's id, reason and keys take at least this. */
export const LEAST_CASE_BYTES = 120;

export function suiteTooLarge(file: string): InputError {
  return new InputError({
    file,
    message: `the cases would make a suite of more than ${MOST_SUITE_BYTES / 1e6} MB`,
    remedy: 'pick a smaller sample with --limit N',
  });
}

/** The least that a suite of all the exchanges so far would take, so that it is refused before they are judged. */
export class SizeEstimate {
  bytes = 0;
  /** By the gist of the user's words, since each gist makes at least one case. */
  private readonly smallest = new Map<string, number>();

  add(messages: readonly LogMessage[]): void {
    let history = 0;
    for (const { utterance, replies, reply } of exchangesOf(messages)) {
      history += utterance.length;
      if (utterance !== '' && replies.length > 0) {
        const gist = hash('sha1', gistOf(utterance)).slice(0, 10);
        const known = this.smallest.get(gist);
        const size = Math.min(known ?? Infinity, LEAST_CASE_BYTES + history);
        this.smallest.set(gist, size);
        this.bytes += size - (known ?? 0);
      }
      history += reply.length;
    }
  }
}

/** The cases to be written. It refuses more than a suite can hold, which also bounds the memory that they take. */
export class CaseList {
  readonly cases: ImportedCase[] = [];
  /** One copy of each, since most cases have the same. */
  private readonly prompts = new Map<string | undefined, string | undefined>();

  constructor(
    private readonly file: string,
    private bytes: number,
  ) {}

  add({ recorded: _recorded, given, ...rest }: ImportedCase): void {
    const { system, ...own } = given;
    if (!this.prompts.has(system)) {
      this.prompts.set(system, system);
      this.bytes += system?.length ?? 0;
    }
    const isForReview = rest.reviewReason !== undefined;
    this.bytes += JSON.stringify([own, isForReview ? [rest.unreviewed, rest.comment] : rest.expected]).length;
    if (this.bytes > MOST_SUITE_BYTES) throw suiteTooLarge(this.file);
    const unwritten = isForReview ? { expected: {} } : { unreviewed: {}, comment: [] };
    this.cases.push({ ...rest, ...unwritten, given: { ...given, system: this.prompts.get(system) } });
  }
}
