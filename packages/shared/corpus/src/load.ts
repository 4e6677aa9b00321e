import { resolve } from 'node:path';
import {
  type Case,
  type CaseDraft,
  type Domain,
  type DomainManifest,
  type DomainOptions,
  InputError,
  type LoadContext,
  type Located,
  type Problem,
  type Source,
} from '@rehearse/core';
import { COMMON_CASE_KEYS } from './common-keys.js';
import { createLoadContext, inFileOrder, pathFrom } from './context.js';
import { discover, type FoundFile } from './discover.js';
import { createIdAssigner } from './ids.js';
import { type Recognition, recognise } from './recognise.js';
import { type OpenedSuite, openOutsideFormat, openSuite } from './suite.js';

/** A domain that is loaded only when one of its files is found. */
export interface DomainEntry {
  manifest: DomainManifest;
  load(): Promise<Domain>;
  /** The domain is handed every file unread, with no `value`, as logs may be too large to hold. */
  streamsFiles?: boolean;
}

export interface Corpus {
  cases: Case[];
  /** The domains that the cases belong to, by name. */
  domains: Map<string, Domain>;
  warnings: Problem[];
  /** The absolute path of every file that was read. */
  files: string[];
  /** A hash of each suite and of each file that one names, in an order that does not depend on where they are. */
  digests: string[];
}

interface LoadedSuite extends Pick<OpenedSuite, 'domain' | 'tags' | 'gate'> {
  name: string;
  drafts: CaseDraft[];
}

const NONE: string[] = [];

/** Loads files, folders and globs. It throws one `InputError` that holds every problem in all of them. */
export async function loadCorpus(
  paths: readonly string[],
  entries: readonly DomainEntry[],
  options: DomainOptions = {},
): Promise<Corpus> {
  const manifests = entries.map((entry) => entry.manifest);
  const session = createLoadContext(options, [...manifests.flatMap(({ caseKeys }) => caseKeys), ...COMMON_CASE_KEYS]);
  const streaming = entries.find(({ streamsFiles }) => streamsFiles)?.manifest;
  const found = (await discover(paths, session)).flatMap((file) => {
    const document = streaming ? session.stream(file.file) : session.read(file.file);
    if (document === undefined) return [];
    const recognition: Recognition = streaming
      ? { kind: 'outside', manifest: streaming }
      : recognise(document, manifests);
    return { ...file, document, recognition };
  });

  const referenced = new Set<string>();
  const context = noteReferences(session, referenced);
  const domains = new Map<string, Domain>();
  const loaded = new Map<FoundFile, LoadedSuite>();

  // Load full suites before bare lists, since a list that a suite refers to is not a suite of its own.
  for (const kind of ['suite', 'outside', 'list'] as const) {
    for (const file of found.filter(({ recognition }) => recognition.kind === kind)) {
      if (referenced.has(resolve(file.file))) continue;
      const opened = open(file.document, file.recognition, manifests, context);
      const entry = entries.find(({ manifest }) => manifest.name === opened?.domain);
      if (opened === undefined || entry === undefined) continue;
      const domain = domains.get(opened.domain) ?? (await entry.load());
      domains.set(opened.domain, domain);
      const drafts = await draftsOf(domain, opened, context);
      loaded.set(file, {
        domain: opened.domain,
        tags: opened.tags,
        gate: opened.gate,
        name: opened.source.name,
        drafts,
      });
    }
  }

  for (const { file, named, recognition, document } of found) {
    if (referenced.has(resolve(file))) continue;
    if (recognition.kind === 'unknown') reportUnknown(document, named, session);
    if (recognition.kind === 'support' && named && loaded.size === 0) {
      session.error({
        file,
        message: 'this file supports suites but is not one',
        remedy: 'name the file that holds the cases',
      });
    }
  }

  const cases = finish(
    found.flatMap((file) => loaded.get(file) ?? []),
    session,
  );
  session.assertValid();
  if (cases.length === 0)
    throw new InputError([...session.warnings, { message: `no cases were found in ${paths.join(', ')}` }]);
  const used = new Set([...referenced, ...[...loaded.keys()].map(({ file }) => resolve(file))]);
  const digests = [...used].flatMap((file) => session.digests.get(file) ?? []).sort();
  return { cases, domains, warnings: inFileOrder(session.warnings), files: [...session.files], digests };
}

function open(
  document: Located,
  recognition: Recognition,
  manifests: readonly DomainManifest[],
  context: LoadContext,
): OpenedSuite | undefined {
  return recognition.kind === 'outside'
    ? openOutsideFormat(document, recognition.manifest)
    : openSuite(document, manifests, context);
}

async function draftsOf(domain: Domain, opened: OpenedSuite, context: LoadContext): Promise<CaseDraft[]> {
  try {
    return await domain.load(opened.source, context);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    for (const problem of error.problems) context.error({ file: opened.source.document.file, ...problem });
    return [];
  }
}

function noteReferences(context: LoadContext, referenced: Set<string>): LoadContext {
  const noting =
    <Result>(read: (path: string, from?: Source) => Result) =>
    (path: string, from?: Source): Result => {
      const file = resolve(pathFrom(path, from));
      if (from === undefined || file !== resolve(from.file)) referenced.add(file);
      return read(path, from);
    };
  return {
    ...context,
    read: noting(context.read),
    readText: noting(context.readText),
    readBytes: noting(context.readBytes),
  };
}

function reportUnknown({ file, value }: Located, named: boolean, context: LoadContext): void {
  const remedy = 'a suite is { domain, cases } or a list of cases';
  // An empty file may be a suite that was emptied by mistake, so it is never skipped.
  const isEmpty = value === null || (Array.isArray(value) && value.length === 0);
  if (isEmpty) context.error({ file, line: 1, message: 'the file holds no cases', remedy });
  else if (named) context.error({ file, line: 1, message: 'this is not a suite of any known domain', remedy });
  else context.warn({ file, message: 'passed over, because it is not a suite and no suite names it' });
}

function finish(suites: readonly LoadedSuite[], context: LoadContext): Case[] {
  const idOf = createIdAssigner(context);
  const cases: Case[] = [];
  for (const suite of suites) {
    for (const draft of suite.drafts) {
      cases.push({
        id: idOf(draft, suite.name),
        index: cases.length,
        domain: suite.domain,
        title: draft.title,
        utterance: draft.utterance,
        reason: draft.reason,
        tags: suite.tags || draft.tags ? [...new Set([...(suite.tags ?? []), ...(draft.tags ?? [])])] : NONE,
        groups: draft.groups ?? NONE,
        gate: draft.gate ?? suite.gate,
        skip: draft.skip,
        source: draft.source,
        spec: draft.spec,
      });
    }
  }
  return cases;
}
