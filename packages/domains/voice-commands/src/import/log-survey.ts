import { InputError, type LoadContext, type Problem, type Tool } from '@rehearse/core';
import { type LogEntry, type LoggedConversation, type LogJudgement, Spool, showsCalls } from '@rehearse/corpus/logs';
import { createToolCache } from '../logs/deeds.js';
import { type Candidate, candidatesIn, doubtContradictions } from './candidates.js';
import type { ImportedCase } from './imported-case.js';
import { InferredTools } from './inferred-tools.js';
import { caseFromLog } from './log-case.js';

export type JudgeConversation = (conversation: LoggedConversation, recordsCalls: boolean) => LogJudgement;

const MOST_WARNINGS = 20;

/** The conversations of all the logs, kept on disk, and the distinct exchanges in them. */
export class LogSurvey {
  conversations = 0;
  exchanges = 0;
  badRecords = 0;
  readonly inferred = new InferredTools();
  private readonly spool = new Spool<LoggedConversation>();
  private readonly usable = createToolCache();
  private recordsCalls = false;

  read(file: string, entries: Iterable<LogEntry>, context: LoadContext): void {
    const before = this.conversations;
    const problems: Problem[] = [];
    for (const entry of entries) {
      if ('problem' in entry) {
        this.badRecords++;
        if (problems.length < MOST_WARNINGS) problems.push(entry.problem);
        continue;
      }
      this.conversations++;
      this.recordsCalls ||= showsCalls(entry.conversation);
      this.spool.put(entry.conversation);
    }
    if (this.conversations === before)
      throw new InputError([...problems, { file, message: 'the file holds no conversation' }]);
    for (const problem of problems) context.warn(problem);
  }

  /** Judges each conversation, and merges near duplicates. */
  distinct(judge: JudgeConversation): Candidate[] {
    const byKey = new Map<string, Candidate>();
    for (let place = 0; place < this.conversations; place++) {
      const conversation = this.spool.get(place);
      for (const candidate of candidatesIn(conversation, judge(conversation, this.recordsCalls), place)) {
        this.exchanges++;
        const twin = byKey.get(candidate.key);
        // The one with the least history stands for the others.
        const isPlainer = twin === undefined || candidate.exchange < twin.exchange;
        const merged = { count: (twin?.count ?? 0) + 1, doubt: twin?.doubt ?? candidate.doubt };
        byKey.set(candidate.key, Object.assign(isPlainer ? candidate : twin, merged));
      }
      for (const call of conversation.tools ? [] : conversation.messages.flatMap(({ tool_calls = [] }) => tool_calls))
        if (call.name !== '') this.inferred.add(call);
    }
    const candidates = [...byKey.values()];
    doubtContradictions(candidates);
    return candidates;
  }

  /** `prepare` scrubs the conversation, and `toolsFor` picks the tools of its case. */
  caseOf(
    candidate: Candidate,
    prepare: (conversation: LoggedConversation, candidate: Candidate) => [LoggedConversation, Candidate],
    toolsFor: (logged: readonly Tool[] | undefined) => readonly Tool[],
  ): ImportedCase {
    const [conversation, prepared] = prepare(this.spool.get(candidate.conversation), candidate);
    return caseFromLog(conversation, prepared, toolsFor(conversation.tools && this.usable(conversation.tools)));
  }

  close(): void {
    this.spool.close();
  }
}
