import { InputError, type LoadContext, type Problem } from '@rehearse/core';
import { type LogEntry, type LoggedConversation, type LogJudgement, Spool, showsCalls } from '@rehearse/corpus/logs';
import { createToolCache } from '../logs/actions.js';
import { type Candidate, candidatesIn } from './candidates.js';
import { InferredTools } from './inferred-tools.js';

export type JudgeConversation = (conversation: LoggedConversation, recordsCalls: boolean) => LogJudgement;

const MOST_WARNINGS = 20;

/** The conversations of all the logs, kept on disk, and the exchanges in them. */
export class LogSurvey {
  conversations = 0;
  exchanges = 0;
  badRecords = 0;
  readonly inferred = new InferredTools();
  private readonly spool = new Spool<LoggedConversation>();
  private readonly usable = createToolCache();
  private recordsCalls = false;

  /** `onRead` sees each conversation, and may throw to stop the reading. */
  constructor(private readonly onRead?: (conversation: LoggedConversation) => void) {}

  read(file: string, entries: Iterable<LogEntry>, context: LoadContext): void {
    const before = this.conversations;
    const problems: Problem[] = [];
    for (const entry of entries) {
      if ('conversation' in entry) this.keep(entry.conversation);
      else {
        this.badRecords++;
        if (problems.length < MOST_WARNINGS) problems.push(entry.problem);
      }
    }
    if (this.conversations === before)
      throw new InputError([...problems, { file, message: 'the file holds no conversation' }]);
    for (const problem of problems) context.warn(problem);
  }

  /** Judges each conversation, and gives its exchanges. */
  *candidates(judge: JudgeConversation): Generator<Candidate> {
    for (let place = 0; place < this.conversations; place++) {
      const conversation = this.spool.get(place);
      for (const candidate of candidatesIn(conversation, judge(conversation, this.recordsCalls)))
        yield Object.assign(candidate, { conversation: place, order: this.exchanges++ });
    }
  }

  conversationOf(candidate: Candidate): LoggedConversation {
    const conversation = this.spool.get(candidate.conversation);
    return { ...conversation, tools: conversation.tools && this.usable(conversation.tools) };
  }

  close(): void {
    this.spool.close();
  }

  private keep(conversation: LoggedConversation): void {
    this.onRead?.(conversation);
    this.conversations++;
    this.recordsCalls ||= showsCalls(conversation);
    this.spool.put(conversation);
    if (conversation.tools) return;
    for (const call of conversation.messages.flatMap(({ tool_calls = [] }) => tool_calls))
      if (call.name !== '') this.inferred.add(call);
  }
}
