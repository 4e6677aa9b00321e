import { hash } from 'node:crypto';
import { statSync } from 'node:fs';
import type { LoadContext, Redact, Tool } from '@rehearse/core';
import { type LoggedConversation, readLog } from '@rehearse/corpus/logs';
import { toolsOfOption } from '../logs/actions.js';
import { distinctOf } from './duplicates.js';
import type { ImportedCase } from './imported-case.js';
import { caseFromLog } from './log-case.js';
import { type JudgeConversation, LogSurvey } from './log-survey.js';
import { casesFromPromptfoo, isPromptfooConfig } from './promptfoo.js';
import { Sampler } from './sample.js';
import { createScrub } from './scrub.js';
import { openSuiteFile, withImportedKeys } from './suite-file.js';
import { CaseList, LEAST_CASE_BYTES, MOST_SUITE_BYTES, SizeEstimate, suiteTooLarge } from './suite-size.js';
import { isNamed, suiteText } from './suite-text.js';
import { type PlayCase, verified } from './verify.js';

const LARGEST_CONFIG_BYTES = 1_000_000;

export interface ImportRequest {
  /** Logs, traces and promptfoo configs. */
  files: readonly string[];
  /** The suite to add to, if it exists. */
  output: string;
  limit?: number;
  /** Replaces any tools found in the files. */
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
  /** Near duplicates that were merged. Each case's `reason` gives its count. */
  merged: number;
  /** Already imported earlier. */
  known: number;
  /** Dropped because of the limit. */
  left_out: number;
  added: number;
  /** Added cases that are marked for review. */
  for_review: number;
}

/** Returns the suite's text with the new cases added. `text` is absent if nothing is new. */
export async function importCases(request: ImportRequest): Promise<{ text?: string; counts: ImportCounts }> {
  const estimate = new SizeEstimate();
  const checkSize = ({ messages }: LoggedConversation): void => {
    estimate.add(messages);
    if (estimate.bytes > MOST_SUITE_BYTES) throw suiteTooLarge(request.output);
  };
  const survey = new LogSurvey(request.limit === undefined ? checkSize : undefined);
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

  const isNew = ({ key }: { key: string }): boolean => !suite?.known.has(key);
  const others = [...new Map(ready.map((own) => [own.key, own])).values()].filter(isNew);
  const sampler = new Sampler(Math.max(0, limit - others.length));
  let [distinct, fresh] = [0, 0];
  for (const candidate of distinctOf(survey.candidates(judge))) {
    distinct++;
    if (!isNew(candidate)) continue;
    if (Math.min(++fresh, limit) * LEAST_CASE_BYTES > MOST_SUITE_BYTES) throw suiteTooLarge(output);
    sampler.add(candidate);
  }

  const inferred = survey.inferred.tools.filter((tool) => !suite?.tools?.some(isNamed(tool)));
  const fallback = [...(suite?.tools ?? []), ...inferred];
  if (inferred.length > 0 && given === undefined) {
    const names = inferred.map((tool) => tool.function.name).join(', ');
    const message = `the logs define no tool ${names}, so schemas were guessed from the calls`;
    context.warn({ file: output, message, remedy: 'give the real ones with --tools FILE or --mcp URL' });
  }

  const scrubbed = <Value>(value: Value): Value => (redact ? createScrub(value, redact)(value) : value);
  const list = new CaseList(output, suite?.text.length ?? 0);
  for (const imported of others.slice(0, limit)) {
    const { key, tools } = imported;
    const own = scrubbed(imported);
    list.add(await verified({ ...own, key, tools, given: { ...own.given, id: imported.given.id } }, play));
  }
  for (const candidate of sampler.pick()) {
    const conversation = survey.conversationOf(candidate);
    const [messages, reviewReason] = scrubbed([conversation.messages, candidate.reviewReason] as const);
    const tools = given ?? conversation.tools ?? fallback;
    list.add(await verified(caseFromLog({ ...conversation, messages }, { ...candidate, reviewReason }, tools), play));
  }

  const { cases } = list;
  const counts = {
    conversations: survey.conversations,
    exchanges: survey.exchanges,
    bad_records: survey.badRecords,
    merged: survey.exchanges - distinct,
    known: distinct + ready.length - fresh - others.length,
    left_out: fresh + others.length - cases.length,
    added: cases.length,
    for_review: cases.filter(({ reviewReason }) => reviewReason !== undefined).length,
  };
  if (cases.length === 0) return { counts };
  const text = withImportedKeys(
    suiteText(cases, suite, redact),
    cases.map(({ key }) => key),
  );
  if (Buffer.byteLength(text) > MOST_SUITE_BYTES) throw suiteTooLarge(output);
  return { text, counts };
}

function mayBeConfig(file: string): boolean {
  return (
    /\.ya?ml$|promptfoo[^/\\]*\.json$/i.test(file) &&
    (statSync(file, { throwIfNoEntry: false })?.size ?? 0) < LARGEST_CONFIG_BYTES
  );
}

/** A placeholder case for a tool, used when there are tools but no logs. */
function caseForTool({ function: { name, description } }: Tool, tools: readonly Tool[]): ImportedCase {
  const key = hash('sha1', name).slice(0, 10);
  const given = {
    id: `tool-${key}`,
    reason: `The tool ${name} needs a case.`,
    utterance: description?.split('\n')[0] || name,
  };
  const reviewReason = 'write what a user would say, and the arguments';
  return { key, given, tools, reviewReason, expected: {}, unreviewed: { tool: name }, comment: [] };
}
