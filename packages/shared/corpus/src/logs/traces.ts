import { hash } from 'node:crypto';
import { stableStringify, type Tool } from '@rehearse/core';
import type { Fragment, LogEntry, LogMessage, ModelCall } from './conversation.js';
import { pairResults } from './messages.js';
import { type Step, StepStore } from './trace-steps.js';

const NO_CONTENT = {
  message: 'this trace holds no messages',
  remedy: 'have the instrumentation capture their content, and export its log events to the same file as its spans',
};

/** How many conversations that are the same so far may still go on. Past this, the oldest is taken to have ended. */
const MOST_ALIKE = 100;

/**
 * Joins the calls of a file into conversations. Each request repeats what came before it, so a call continues the one
 * whose answer is the last that it repeats. A call that repeats nothing continues its session. Each further choice of
 * a response starts a conversation of its own.
 */
export class TraceJoiner {
  private readonly store = new StepStore();
  /** Only then is it worth remembering the id of each response. */
  private namesResponses = false;

  add(fragment: Fragment): void {
    this.namesResponses ||= fragment.call?.previousResponseId !== undefined;
    this.store.add(fragment);
  }

  *finish(): Generator<LogEntry> {
    // Taken from the end, so that the steps of each conversation are freed once it has been given.
    const firsts = this.link().reverse();
    for (let first = firsts.pop(); first; first = firsts.pop()) yield this.conversationFrom(first);
  }

  close(): void {
    this.store.close();
  }

  /** Sets each step's `next`, and gives the first step of each conversation. */
  private link(): Step[] {
    const firsts = new Set<Step>();
    /** The steps that may be continued, by what the next request would repeat or name. */
    const open = new Map<number, Step[]>();
    const lastOfThread = new Map<number, Step>();
    const failed = new Map<number, Step>();
    const leaveOpen = (key: number, step: Step): void =>
      void open.set(key, (open.get(key) ?? []).slice(-MOST_ALIKE).concat(step));
    for (const step of this.store.steps()) {
      const trace = this.store.traceOf(step);
      const { call, session = trace?.session } = this.store.fragmentOf(step);
      const scope = session ?? trace?.id;
      if (call.output.length === 0 && !call.continues) {
        firsts.add(step);
        if (call.error !== undefined) failed.set(keyOf(call.input, scope), step);
        continue;
      }
      // A request that failed and was sent again counts once.
      if (failed.size > 0) firsts.delete(failed.get(keyOf(call.input, scope)) as Step);

      const system = call.continues ? '' : call.input.find(({ role }) => role === 'system')?.content;
      const thread = scope ? hashOf(`${scope}\n${system}`) : undefined;
      // Within a session the last answer is enough, as an app may drop the oldest messages.
      const keyFor = (messages: LogMessage[]): number => {
        const earlier = messages.slice(0, repeatedIn({ input: messages }));
        return keyOf(session ? earlier.slice(-1) : earlier, session);
      };
      const repeated = repeatedIn(call) > 0 ? keyFor(call.input) : undefined;
      const parentKey = call.previousResponseId === undefined ? repeated : hashOf(call.previousResponseId);
      const byThread = thread && (parentKey === undefined || call.continues) ? lastOfThread.get(thread) : undefined;
      const waiting = (parentKey && open.get(parentKey)?.filter(({ next }) => next === undefined)) || [];
      const parent = byThread ?? waiting.findLast((own) => own.trace === step.trace) ?? waiting.at(-1);
      if (parent && !parent.next) parent.next = step;
      else firsts.add(step);
      if (parentKey !== undefined && waiting.length <= 1) open.delete(parentKey);

      for (const [index, output] of (call.otherChoices ?? []).entries()) {
        const branch = { ...step, choice: index + 1 };
        firsts.add(branch);
        leaveOpen(keyFor([...call.input, ...output]), branch);
      }
      leaveOpen(keyFor([...call.input, ...call.output]), step);
      if (this.namesResponses && call.responseId !== undefined) leaveOpen(hashOf(call.responseId), step);
      if (thread) lastOfThread.set(thread, step);
    }
    return [...firsts];
  }

  private conversationFrom(first: Step): LogEntry {
    const head = this.store.fragmentOf(first);
    const messages: LogMessage[] = [];
    const tools = new Map<string, Tool>();
    const notes = {};
    const trace = this.store.traceOf(first);
    let id = head.session ?? trace?.session ?? head.id ?? trace?.id;
    for (let step: Step | undefined = first; step; step = step.next) {
      const fragment = step === first ? head : this.store.fragmentOf(step);
      const { call, start, end } = fragment;
      const added = step === first ? call.input : call.input.slice(repeatedIn(call)).filter(isNotSystem);
      const asked = added.findLast(({ role }) => role === 'user');
      if (asked && start) asked.time ??= new Date(start).toISOString();
      if (call.output[0] && start && end) call.output[0].latency_ms ??= Math.round(end - start);
      for (const message of [...added, ...call.output]) messages.push(message);
      if (call.output.length === 0 && call.input.length > 0 && call.input.at(-1)?.role !== 'assistant') {
        const unread = call.error === undefined ? 'is not in the log' : `never came: ${call.error}`;
        messages.push({ role: 'assistant', content: '', unread });
      }
      for (const tool of call.tools ?? []) tools.set(tool.function.name, tool);
      id ??= fragment.id;

      const isLastOfTrace = step.next?.trace !== step.trace || step.next === undefined;
      const extras = isLastOfTrace ? this.store.extrasOf(step) : [];
      Object.assign(notes, ...extras.map((extra) => extra.notes), fragment.notes);
      if (step.next === undefined) messages.push(...resultsFor(messages.at(-1), extras, start));
    }
    if (messages.length === 0) return { problem: { ...head.source, case: id, ...NO_CONTENT } };
    if (id !== undefined && first.choice > 0) id = `${id} (choice ${first.choice + 1})`;
    const own = first.next || trace ? messages.map(({ place: _place, ...message }) => message) : messages;
    const offered = tools.size > 0 ? [...tools.values()] : undefined;
    return { conversation: { id, source: head.source, messages: pairResults(own), tools: offered, notes } };
  }
}

function isNotSystem({ role }: LogMessage): boolean {
  return role !== 'system';
}

/** How many messages of the input an earlier call has already shown. */
function repeatedIn({ input }: Pick<ModelCall, 'input'>): number {
  return input.findLastIndex(({ role }) => role === 'assistant') + 1;
}

/** Only words and calls count, since an answer and its repetition in the next request are spelt differently. */
function keyOf(messages: readonly LogMessage[], scope?: string): number {
  const spoken = messages
    .filter(({ role }) => role === 'user' || role === 'assistant')
    .map(({ content, tool_calls = [] }) => [content.trim(), tool_calls.map((call) => [call.name, call.arguments])]);
  return hashOf(stableStringify([scope, spoken]));
}

/** 52 bits, since a number takes a third of the memory of a text. */
function hashOf(text: string): number {
  return Number.parseInt(hash('sha1', text).slice(0, 13), 16);
}

/** The results of a conversation's last calls, which no later request shows. */
function resultsFor(last: LogMessage | undefined, extras: readonly Fragment[], after: number = 0): LogMessage[] {
  const results = extras.flatMap(({ result, start = after }) => (result && start >= after ? result : []));
  return results.filter(({ tool_call_id, name }) =>
    last?.tool_calls?.some((call) => (tool_call_id ? call.id === tool_call_id : call.name === name)),
  );
}
