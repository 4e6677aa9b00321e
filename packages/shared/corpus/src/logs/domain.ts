import {
  type Case,
  type CaseDraft,
  type Domain,
  formatProblem,
  type JsonObject,
  type Judgement,
  type LoadContext,
  type Problem,
  type Settle,
  type Source,
  type SuiteSource,
  truncate,
} from '@rehearse/core';
import type { LogEntry, LoggedConversation } from './conversation.js';
import { findingsTally } from './findings.js';
import { judgeLog, type LogJudge, loadJudges, type ReadyJudge, showsCalls } from './judges.js';
import { LOG_SHAPE, readLog } from './read-log.js';
import { Spool } from './spool.js';

const MOST_WARNINGS = 20;

/** What the files of a run share. */
interface Run {
  judges: ReadyJudge[];
  spool: Spool<LogEntry>;
  recordsCalls: boolean;
}

/** A case holds only the place of its conversation, which stays on disk. */
class LogSpec {
  readonly #run: Run;
  readonly #place: number;

  constructor(run: Run, entry: LogEntry) {
    this.#run = run;
    this.#place = run.spool.put(entry);
  }

  get run(): Run {
    return this.#run;
  }

  get entry(): LogEntry {
    return this.#run.spool.get(this.#place);
  }

  /** A default id is a hash of this. It has only these fields, so that ids survive changes to the readers. */
  toJSON(): unknown {
    const { entry } = this;
    if ('problem' in entry) return entry.problem.message;
    return entry.conversation.messages.map(({ role, content, tool_calls }) => ({
      role,
      content,
      tool_calls: tool_calls?.map(({ id: _id, ...call }) => call),
    }));
  }
}

/** A domain that needs no target: each recorded conversation is a case, and so is each bad record. */
export function logDomain(name: string, judges: readonly LogJudge[]): Domain<unknown, JsonObject> {
  // How often each id has been used is kept apart from the run, so that it is freed once the files are loaded.
  const loads = new WeakMap<LoadContext, { run: Run; ids: Map<string, number> }>();
  const domain: Domain<LogSpec, JsonObject> = {
    name,
    async load(source: SuiteSource, context: LoadContext): Promise<CaseDraft<LogSpec>[]> {
      const load = loads.get(context) ?? { run: await startRun(judges, context), ids: new Map() };
      loads.set(context, load);
      const drafts = loadFile(source, load.run, context);
      makeIdsUnique(drafts, load.ids, context);
      return drafts;
    },
    perform: async () => ({}),
    judge,
    legacyJudgeRequest({ spec: { entry, run } }: Case<LogSpec>) {
      const former = run.judges.find(({ legacyJudgeRequest }) => legacyJudgeRequest);
      return 'problem' in entry ? undefined : former?.legacyJudgeRequest?.(entry.conversation);
    },
    tally: () =>
      findingsTally(
        judges.flatMap(({ worstFirst }) => worstFirst),
        judges.flatMap(({ tally }) => tally?.() ?? []),
      ),
  };
  return domain as Domain<unknown, JsonObject>;
}

async function startRun(judges: readonly LogJudge[], context: LoadContext): Promise<Run> {
  const ready = await loadJudges(judges, context);
  const recordsCalls = ready.some(({ expectsCalls }) => expectsCalls);
  return { judges: ready, spool: new Spool(), recordsCalls };
}

function judge({ spec: { entry, run } }: Case<LogSpec>, _transcript: JsonObject, settle?: Settle): Judgement {
  if ('problem' in entry) return { checks: [], fault: { kind: 'bad_record', message: formatProblem(entry.problem) } };
  return judgeLog(run.judges, entry.conversation, { recordsCalls: run.recordsCalls, settle });
}

function loadFile({ document }: SuiteSource, run: Run, context: LoadContext): CaseDraft<LogSpec>[] {
  const drafts: CaseDraft<LogSpec>[] = [];
  const problems: Problem[] = [];
  let conversations = 0;
  for (const entry of readLog(document.value === undefined ? document.file : document)) {
    const spec = new LogSpec(run, entry);
    if ('problem' in entry) {
      if (problems.length < MOST_WARNINGS) problems.push(entry.problem);
      drafts.push(badRecord(entry.problem, spec));
    } else {
      conversations++;
      run.recordsCalls ||= showsCalls(entry.conversation);
      drafts.push(draftOf(entry.conversation, spec));
    }
  }
  if (drafts.length === 0)
    context.error({ file: document.file, message: 'the file holds no conversation', remedy: LOG_SHAPE });
  for (const problem of problems) (conversations === 0 ? context.error : context.warn)(problem);
  return drafts;
}

function badRecord({ file, line }: Source, spec: LogSpec): CaseDraft<LogSpec> {
  return { inputs: spec, title: `A record that cannot be read, at ${file}:${line}`, source: { file, line }, spec };
}

function draftOf({ id, messages, notes, source }: LoggedConversation, spec: LogSpec): CaseDraft<LogSpec> {
  const opening = messages.find(({ role, content }) => role === 'user' && content !== '')?.content;
  // A copy, since a slice of a text keeps all of it in memory.
  const utterance = opening && structuredClone(truncate(opening.trim().replace(/\s+/g, ' '), 120));
  const tags = [notes.tags].flat().filter((tag): tag is string => typeof tag === 'string' && tag.trim() !== '');
  const title = id ?? utterance ?? 'A conversation';
  return { id, inputs: spec, title, utterance, tags: tags.length > 0 ? tags : undefined, source, spec };
}

function makeIdsUnique(drafts: readonly CaseDraft[], uses: Map<string, number>, context: LoadContext): void {
  // Claimed first, so that a repeat is never renamed to an id that a later conversation has.
  for (const { id } of drafts) if (id !== undefined && !uses.has(id)) uses.set(id, 0);
  let warnings = 0;
  for (const draft of drafts) {
    const { id } = draft;
    if (id === undefined) continue;
    let use = (uses.get(id) ?? 0) + 1;
    while (use > 1 && uses.has(`${id}#${use}`)) use++;
    uses.set(id, use);
    if (use === 1) continue;
    draft.id = draft.title = `${id}#${use}`;
    uses.set(draft.id, 1);
    const message = `this id is used again, so later ones become "${id}#2" and so on`;
    if (use === 2 && warnings++ < MOST_WARNINGS) context.warn({ ...draft.source, case: id, message });
  }
}
