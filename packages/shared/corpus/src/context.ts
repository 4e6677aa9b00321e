import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import {
  type DomainOptions,
  formatProblem,
  InputError,
  type LoadContext,
  type Located,
  type Problem,
  type Source,
} from '@rehearse/core';
import { pathWithin } from '@rehearse/files';
import { decodeText } from './decode.js';
import { locate } from './located.js';
import { digestOf } from './logs/text-chunks.js';
import { parseDocument, readFileBytes } from './read.js';

/** A load context that collects the errors, warnings and files. */
export interface LoadSession extends LoadContext {
  readonly errors: readonly Problem[];
  readonly warnings: readonly Problem[];
  /** The absolute path of every file that was asked for. */
  readonly files: ReadonlySet<string>;
  /** A hash of what a file held, by its absolute path. For text, the encoding and the line ends do not count. */
  readonly digests: ReadonlyMap<string, string>;
  /** Throws an `InputError` with every error so far, in the order of files and lines. */
  assertValid(): void;
}

interface StreamingSession extends LoadSession {
  /** Registers a file that its domain will stream, and returns it without a value. */
  stream(file: string): Located | undefined;
}

/** `knownKeys` helps to find the header row of a CSV file. */
export function createLoadContext(options: DomainOptions = {}, knownKeys: readonly string[] = []): StreamingSession {
  const errors: Problem[] = [];
  const warnings: Problem[] = [];
  const files = new Set<string>();
  const digests = new Map<string, string>();
  const documents = new Map<string, Located | undefined>();

  const attempt = <Value>(read: () => Value): Value | undefined => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      for (const problem of error.problems) errors.push(problem);
      return undefined;
    }
  };

  const readAs = <Content extends string | Uint8Array>(
    decode: (bytes: Uint8Array, file: string) => Content,
    file: string,
    from?: Source,
  ): Content | undefined => {
    files.add(resolve(file));
    const content = attempt(() => decode(readFileBytes(file, from), file));
    if (content !== undefined) digests.set(resolve(file), createHash('sha1').update(content).digest('hex'));
    return content;
  };

  const readBytes: LoadContext['readBytes'] = (path, from) => {
    const file = pathFrom(path, from);
    const bytes = readAs((raw) => raw, file, from);
    return bytes && { file, bytes };
  };

  const readText: LoadContext['readText'] = (path, from) => {
    const file = pathFrom(path, from);
    const text = readAs(decodeText, file, from);
    return text === undefined ? undefined : { file, text };
  };

  const read: LoadContext['read'] = (path, from) => {
    const key = resolve(pathFrom(path, from));
    if (!documents.has(key)) {
      const found = readText(path, from);
      documents.set(key, found && attempt(() => parseDocument(found.text, found.file, knownKeys, errors)));
    }
    return documents.get(key);
  };

  const stream = (file: string): Located | undefined => {
    files.add(resolve(file));
    const digest = attempt(() => digestOf(file));
    if (digest !== undefined) digests.set(resolve(file), digest);
    return digest === undefined ? undefined : locate(undefined, { file });
  };

  return {
    options,
    errors,
    warnings,
    files,
    digests,
    read,
    readText,
    readBytes,
    stream,
    error: (problem: Problem): void => void errors.push(problem),
    warn: (problem: Problem): void => void warnings.push(problem),
    assertValid(): void {
      if (errors.length > 0) throw new InputError(inFileOrder(errors));
    },
  };
}

/** The path of a file that another file names. A Windows path works everywhere. */
export function pathFrom(path: string, from?: Source): string {
  const within = (name: string): string => (from === undefined ? name : pathWithin(dirname(from.file), name));
  return path.includes('\\') && !existsSync(within(path)) ? within(path.replaceAll('\\', '/')) : within(path);
}

/** Sorts and deduplicates, since two suites that share a broken tools file report the same problem. */
export function inFileOrder(problems: readonly Problem[]): Problem[] {
  const unique = [...new Map(problems.map((problem) => [formatProblem(problem), problem])).values()];
  return unique.sort((a, b) => (a.file ?? '').localeCompare(b.file ?? '', 'en') || (a.line ?? 0) - (b.line ?? 0));
}
