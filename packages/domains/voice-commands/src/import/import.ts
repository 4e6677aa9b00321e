import { hash } from 'node:crypto';
import { statSync } from 'node:fs';
import {
  groupBy,
  InputError,
  type JsonObject,
  type LoadContext,
  type Redact,
  stableStringify,
  type Tool,
} from '@rehearse/core';
import { readLog } from '@rehearse/corpus/logs';
import { toolsOfOption } from '../logs/deeds.js';
import { sample } from './candidates.js';
import { type ImportedCase, writtenFormOf } from './imported-case.js';
import { type JudgeConversation, LogSurvey } from './log-survey.js';
import { casesFromPromptfoo, isPromptfooConfig } from './promptfoo.js';
import { createScrub } from './scrub.js';
import { caseText, newSuite, openSuiteFile, type SuiteFile, withItems, withLedger, yamlOf } from './suite-file.js';
import { type PlayCase, verified } from './verify.js';

/** Under the limit on a YAML suite. */
const MOST_CHARACTERS = 15_000_000;
const LARGEST_CONFIG_BYTES = 1_000_000;

export interface ImportRequest {
  /** Logs, traces and promptfoo configs. */
  files: readonly string[];
  /** The suite to add to, if it exists. */
  output: string;
  limit?: number;
  /** They take the place of any that the files hold. */
  tools?: readonly Tool[];
  /** Masks the secrets that are known from elsewhere. Without it, nothing is scrubbed. */
  redact?: Redact;
  context: LoadContext;
  judge: JudgeConversation;
  play: PlayCase;
}

export interface ImportCounts {
  conversations: number;
  exchanges: number;
  bad_records: number;
  /** Near duplicates, which are counted in the reason of the case that stands for them. */
  merged: number;
  /** Imported before. */
  known: number;
  /** By the limit. */
  left_out: number;
  added: number;
  /** Of those added. */
  for_review: number;
}

/** The text of the suite with the new cases in it. There is none where nothing is new. */
export async function importCases(request: ImportRequest): Promise<{ text?: string; counts: ImportCounts }> {
  const survey = new LogSurvey();
  try {
    return await importWith(survey, request);
  } finally {
    survey.close();
  }
}

async function importWith(survey: LogSurvey, request: ImportRequest): Promise<{ text?: string; counts: ImportCounts }> {
  const { files, output, limit = Infinity, redact, context, judge, play } = request;
  const suite = await openSuiteFile(output, context);
  const given = request.tools ?? (await toolsOfOption(context));
  const ready = files.length === 0 ? (given ?? []).map((tool) => caseForTool(tool, given ?? [])) : [];
  for (const file of files) {
    const config = mayBeConfig(file) ? context.read(file) : undefined;
    if (config && isPromptfooConfig(config.value)) ready.push(...casesFromPromptfoo(config, given, context));
    else survey.read(file, readLog(config ?? file), context);
  }

  const distinct = survey.distinct(judge);
  const isNew = ({ key }: { key: string }): boolean => !suite?.known.has(key);
  const [fresh, others] = [
    distinct.filter(isNew),
    [...new Map(ready.map((own) => [own.key, own])).values()].filter(isNew),
  ];
  const scrubbed = <Value>(value: Value): Value => (redact ? createScrub(value, redact)(value) : value);
  const inferred = survey.inferred.tools.filter((tool) => !suite?.tools?.some(isNamed(tool)));
  const fallback = [...(suite?.tools ?? []), ...inferred];
  if (inferred.length > 0 && given === undefined) {
    const message = `the logs define no tool ${inferred.map((tool) => tool.function.name).join(', ')}, so schemas were guessed from the calls`;
    context.warn({ file: output, message, remedy: 'give the real ones with --tools FILE or --mcp URL' });
  }

  const cases: ImportedCase[] = [];
  let characters = suite?.text.length ?? 0;
  const add = async (imported: ImportedCase): Promise<void> => {
    characters += JSON.stringify([imported.given.history, imported.given.utterance, imported.expected]).length;
    if (characters > MOST_CHARACTERS) throw tooLarge(output, fresh.length + others.length);
    cases.push(await verified(imported, play));
  };
  for (const imported of others.slice(0, limit)) {
    const {
      key,
      given: { id },
      tools,
    } = imported;
    const own = scrubbed(imported);
    await add({ ...own, key, tools, given: { ...own.given, id } });
  }
  for (const candidate of sample(fresh, limit - cases.length)) {
    await add(
      survey.caseOf(
        candidate,
        ({ messages, tools, ...rest }, own) => {
          const [privateless, doubt] = scrubbed([messages, own.doubt] as const);
          return [
            { ...rest, messages: privateless, tools },
            { ...own, doubt },
          ];
        },
        (logged) => given ?? logged ?? fallback,
      ),
    );
  }

  const known = distinct.length + ready.length - fresh.length - others.length;
  const counts = {
    conversations: survey.conversations,
    exchanges: survey.exchanges,
    bad_records: survey.badRecords,
    merged: survey.exchanges - distinct.length,
    known,
    left_out: fresh.length + others.length - cases.length,
    added: cases.length,
    for_review: cases.filter(({ doubt }) => doubt !== undefined).length,
  };
  if (cases.length === 0) return { counts };
  const text = withLedger(
    suiteText(cases, suite, redact),
    cases.map(({ key }) => key),
  );
  if (Buffer.byteLength(text) > MOST_CHARACTERS) throw tooLarge(output, cases.length);
  return { text, counts };
}

function tooLarge(file: string, count: number): InputError {
  return new InputError({
    file,
    message: `${count} cases would make too large a suite`,
    remedy: 'pick a sample with --limit N',
  });
}

function mayBeConfig(file: string): boolean {
  return (
    /\.ya?ml$|promptfoo[^/\\]*\.json$/i.test(file) &&
    (statSync(file, { throwIfNoEntry: false })?.size ?? 0) < LARGEST_CONFIG_BYTES
  );
}

function isNamed(tool: Tool): (other: Tool) => boolean {
  return (other) => other.function.name === tool.function.name;
}

/** With only tools to go on, each gets a case to fill in. */
function caseForTool({ function: { name, description } }: Tool, tools: readonly Tool[]): ImportedCase {
  const key = hash('sha1', name).slice(0, 10);
  const given = {
    id: `tool-${key}`,
    reason: `The tool ${name} needs a case.`,
    utterance: description?.split('\n')[0] || name,
  };
  const doubt = 'write what a user would say, and the arguments';
  return { key, given, tools, doubt, expected: {}, unreviewed: { tool: name }, happened: [] };
}

/** What most cases share stands once, at the top. */
function suiteText(cases: readonly ImportedCase[], suite: SuiteFile | undefined, redact: Redact | undefined): string {
  const commonest = <Value>(values: readonly Value[]): Value | undefined =>
    [...groupBy(values, stableStringify).values()].sort((left, right) => right.length - left.length)[0]?.[0];
  const systems = cases.map(({ given }) => given.system);
  // A case cannot take the suite's prompt away.
  const system = suite ? suite.system : systems.includes(undefined) ? undefined : commonest(systems);
  const wanted = commonest(cases.map(({ tools }) => tools)) ?? [];
  const added = suite?.listsTools ? wanted.filter((tool) => !suite.tools?.some(isNamed(tool))) : [];
  const shared = suite ? [...(suite.tools ?? []), ...added] : wanted;
  // The user may have edited the suite's tools, so there the names decide.
  const isShared = (tools: readonly Tool[]): boolean =>
    suite
      ? tools.every((tool) => shared.some(isNamed(tool)))
      : tools === shared || stableStringify(tools) === stableStringify(shared);
  const listed = (tools: readonly Tool[]): JsonObject[] => {
    const flat = tools.map((tool) => tool.function);
    return redact ? createScrub(undefined, redact)(flat) : flat;
  };

  const texts = cases.map((imported) => {
    const written = writtenFormOf(imported);
    if (written.system === system) written.system = undefined;
    if (!isShared(imported.tools) && imported.tools.length > 0) written.tools = listed(imported.tools);
    return caseText(
      written,
      imported.doubt === undefined ? [] : imported.happened.map((line) => `In the log, it ${line}`),
    );
  });
  if (suite === undefined) return newSuite({ system, tools: shared.length > 0 ? listed(shared) : undefined }, texts);
  return withItems(
    withItems(suite.text, 'cases', texts),
    'tools',
    listed(added).map((tool) => yamlOf([tool])),
  );
}
