import { type CaseDraft, isObject, type LoadContext, type Located, type SuiteSource, truncate } from '@rehearse/core';
import type { z } from 'zod';
import { COMMON_CASE_KEYS, COMMON_SUITE_KEYS, commonCaseSchema } from './common-keys.js';
import { child, locate, omit, sourceOf } from './located.js';
import { parse } from './parse.js';

/** One case's place in its file, with functions to report problems in it. */
export interface CaseSite {
  readonly located: Located;
  error(path: PropertyKey[], message: string, remedy?: string): void;
  warn(path: PropertyKey[], message: string, remedy?: string): void;
}

/** What a domain builds from a case. The id, reason, tags, gate and source are added afterwards. */
export type CaseContent<Spec> = Omit<CaseDraft<Spec>, 'source'>;

const NAMING_KEYS = ['id', 'utterance', 'voice_command', 'command', 'name', 'description'];

/** What people and spreadsheets put in a `skip` column for a case that is to be played. */
const NOT_SKIPPED =
  /^(?:false|f|no?|0|off|none|never|n\/?a|run|play|[-–—]+|nein|non|não|nee|nej|nie|falsch|faux|falso|onwaar)\.?$/i;

/** The suite's own keys, checked against a strict schema. */
export function readSettings<Output>(
  schema: z.ZodType<Output>,
  suite: SuiteSource,
  context: LoadContext,
): Output | undefined {
  return parse(schema, suite.settings, context, { otherKeys: COMMON_SUITE_KEYS });
}

/**
 * Validates each case against a strict schema, and builds it. The schema need not list the keys that all cases share.
 */
export function readCases<Parsed, Spec>(
  schema: z.ZodType<Parsed>,
  suite: SuiteSource,
  context: LoadContext,
  build: (parsed: Parsed, site: CaseSite) => CaseContent<Spec> | undefined,
): CaseDraft<Spec>[] {
  return suite.cases.flatMap((located, position) => {
    const source = sourceOf(located);
    const name = nameOf(located.value) ?? `#${position + 1}`;
    if (!isObject(located.value)) {
      const message = located.value === null ? 'the case is empty' : 'a case must be a mapping of keys to values';
      context.error({ ...source, case: name, message, remedy: 'give it an input and an expectation' });
      return [];
    }
    const own = locate(
      omit(located.value, (key) => COMMON_CASE_KEYS.includes(key)),
      source,
      located.tabular,
    );
    const common = parse(commonCaseSchema, located, context, { case: name });
    const parsed = parse(schema, own, context, { case: name, otherKeys: COMMON_CASE_KEYS });
    const content = parsed === undefined ? undefined : build(parsed, siteOf(located, name, context));
    if (common === undefined || content === undefined) return [];

    const reason = [common.reason?.trim(), common.description?.trim()].filter(Boolean).join(' ');
    return {
      id: common.id ?? content.id,
      inputs: content.inputs,
      title: content.title,
      utterance: content.utterance,
      groups: content.groups,
      spec: content.spec,
      reason: reason || content.reason,
      tags: common.tags ? [...common.tags, ...(content.tags ?? [])] : content.tags,
      gate: common.gate ?? content.gate,
      skip: skipReasonOf(common.skip) ?? content.skip,
      source,
    };
  });
}

/** For a key that holds either a value or the path of a file with that value. */
export function inlineOrFile(parent: Located, key: string, context: LoadContext): Located | undefined {
  const entry = child(parent, key);
  if (entry.value === undefined) return undefined;
  return typeof entry.value === 'string' ? context.read(entry.value, sourceOf(entry)) : entry;
}

function skipReasonOf(skip: boolean | string | undefined): string | undefined {
  if (typeof skip !== 'string') return skip ? 'the case is marked skip' : undefined;
  return NOT_SKIPPED.test(skip.trim()) ? undefined : skip;
}

function siteOf(located: Located, name: string, context: LoadContext): CaseSite {
  return {
    located,
    error: (path, message, remedy) => context.error({ ...sourceOf(located, ...path), case: name, message, remedy }),
    warn: (path, message, remedy) => context.warn({ ...sourceOf(located, ...path), case: name, message, remedy }),
  };
}

function nameOf(value: unknown): string | undefined {
  if (typeof value === 'string') return truncate(value, 60);
  if (!isObject(value)) return undefined;
  const name = NAMING_KEYS.map((key) => value[key]).find(
    (item) => typeof item === 'string' || typeof item === 'number',
  );
  if (name !== undefined && name !== '') return truncate(String(name), 60);
  return Array.isArray(value.turns) ? nameOf(value.turns[0]) : undefined;
}
