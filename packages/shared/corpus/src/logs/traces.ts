import { hash } from 'node:crypto';
import { stableStringify, type Tool } from '@rehearse/core';
import type { Fragment, LogEntry, LogMessage, ModelCall } from './conversation.js';
import { pairResults } from './messages.js';
import { Spool } from './spool.js';

const NO_CONTENT = {
  message: 'this trace holds no messages',
  remedy: 'have the instrumentation capture their content, and export its log events to the same file as its spans',
};

/** All that is kept in memory of one call. The numbers are places in the spool. */
interface Step {
  trace?: Trace;
  start: number;
  fragments: number[];
  isSummary?: boolean;
  /** The next call of the same conversation. */
  next?: Step;
}

interface Trace {
  id: string;
  session?: string;
  hasModelCall?: boolean;
  /** Fragments with the results of tools, and with notes. */
  extras?: number[];
}

/**
 * Joins the calls of a file into conversations. Each request repeats what came before it, so a call continues the one
 * whose answer is the last that it repeats. A call that repeats nothing continues its session.
 */
export class TraceJoiner {
  private readonly spool = new Spool<Fragment>();
  private readonly traces = new Map<string, Trace>();
  private readonly spans = new Map<string, Step>();
  private readonly steps: Step[] = [];

  add(fragment: Fragment): void {
    const { trace: id, span, session, call, event, result, start, isSummary, notes } = fragment;
    const trace = id === undefined ? undefined : (this.traces.get(id) ?? { id });
    if (trace) this.traces.set(trace.id, Object.assign(trace, session && { session }));
    if (trace && (result || (isSummary && notes))) trace.extras = [...(trace.extras ?? []), this.spool.put(fragment)];
    if (!call && !event?.messages.length) return;
    if (trace && !isSummary) trace.hasModelCall = true;

    const key = span && `${id}/${span}`;
    const known = key ? this.spans.get(key) : undefined;
    const place = this.spool.put(fragment);
    if (known) return void known.fragments.push(place);
    const step = { trace, start: start ?? this.steps.at(-1)?.start ?? 0, fragments: [place], isSummary };
    this.steps.push(step);
    if (key) this.spans.set(key, step);
  }

  *finish(): Generator<LogEntry> {
    this.spans.clear();
    for (const first of this.link()) yield this.conversationFrom(first);
    this.spool.close();
  }

  close(): void {
    this.spool.close();
  }

  /** Sets each step's `next`, and gives the first step of each conversation. */
  private link(): Step[] {
    const firsts = new Set<Step>();
    const open = new Map<string, Step[]>();
    const lastOfSession = new Map<string, Step>();
    const failed = new Map<string, Step>();
    const steps = this.steps.filter(({ isSummary, trace }) => !(isSummary && trace?.hasModelCall));
    for (const step of steps.sort((left, right) => left.start - right.start)) {
      const { call, session = step.trace?.session } = this.fragmentOf(step);
      const earlier = call.input.slice(0, repeatedIn(call));
      const scope = session ?? step.trace?.id;
      if (call.output.length === 0 && !call.continues) {
        firsts.add(step);
        if (call.error !== undefined) failed.set(keyOf(call.input, scope), step);
        continue;
      }
      // A request that failed and was sent again counts once.
      if (failed.size > 0) firsts.delete(failed.get(keyOf(call.input, scope)) as Step);

      const system = call.continues ? '' : call.input.find(({ role }) => role === 'system')?.content;
      const thread = scope && hash('sha1', `${scope}\n${system}`, 'base64');
      // Within a session the last answer is enough, as an app may drop the oldest messages.
      const keyFor = (messages: LogMessage[]): string => keyOf(session ? messages.slice(-1) : messages, session);
      const parentKey = call.previousResponseId ?? (earlier.length > 0 ? keyFor(earlier) : undefined);
      const byThread = thread && (parentKey === undefined || call.continues) ? lastOfSession.get(thread) : undefined;
      const waiting = open.get(parentKey ?? '')?.filter(({ next }) => next === undefined) ?? [];
      const parent = byThread ?? waiting.findLast(({ trace }) => trace === step.trace) ?? waiting.at(-1);
      if (parent && !parent.next) parent.next = step;
      else firsts.add(step);
      if (parentKey !== undefined && waiting.length <= 1) open.delete(parentKey);

      const whole = [...call.input, ...call.output];
      for (const key of [keyFor(whole.slice(0, repeatedIn({ input: whole }))), call.responseId])
        if (key !== undefined) open.set(key, [...(open.get(key) ?? []).slice(-MOST_ALIKE), step]);
      if (thread) lastOfSession.set(thread, step);
    }
    return [...firsts];
  }

  /** A call's own fragment, with the messages that were logged as events. */
  private fragmentOf({ fragments }: Step): Fragment & { call: ModelCall } {
    const all = fragments.map((place) => this.spool.get(place));
    const own = all.find(({ call }) => call) ?? (all[0] as Fragment);
    const [input = [], output = []] = (['input', 'output'] as const).map((side) =>
      own.call?.[side].length
        ? own.call[side]
        : all.flatMap(({ event }) => (event?.side === side ? event.messages : [])),
    );
    return { ...own, call: { ...own.call, input, output } };
  }

  private conversationFrom(first: Step): LogEntry {
    const head = this.fragmentOf(first);
    const messages: LogMessage[] = [];
    const tools = new Map<string, Tool>();
    const notes = {};
    let id = head.session ?? first.trace?.session ?? head.id ?? first.trace?.id;
    for (let step: Step | undefined = first; step; step = step.next) {
      const fragment = step === first ? head : this.fragmentOf(step);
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
      const extras = (isLastOfTrace && step.trace?.extras?.map((place) => this.spool.get(place))) || [];
      Object.assign(notes, ...extras.map((extra) => extra.notes), fragment.notes);
      if (step.next === undefined) messages.push(...resultsFor(messages.at(-1), extras, start));
    }
    if (messages.length === 0) return { problem: { ...head.source, case: id, ...NO_CONTENT } };
    const own = first.next || first.trace ? messages.map(({ place: _place, ...message }) => message) : messages;
    const offered = tools.size > 0 ? [...tools.values()] : undefined;
    return { conversation: { id, source: head.source, messages: pairResults(own), tools: offered, notes } };
  }
}

/** Conversations that are the same so far and may still go on. Past this, the oldest is taken to have ended. */
const MOST_ALIKE = 100;

function isNotSystem({ role }: LogMessage): boolean {
  return role !== 'system';
}

/** How many messages of the input an earlier call has already shown. */
function repeatedIn({ input }: Pick<ModelCall, 'input'>): number {
  return input.findLastIndex(({ role }) => role === 'assistant') + 1;
}

/** Only words and calls count, since an answer and its repetition in the next request are spelt differently. */
function keyOf(messages: readonly LogMessage[], scope?: string): string {
  const spoken = messages
    .filter(({ role }) => role === 'user' || role === 'assistant')
    .map(({ content, tool_calls = [] }) => [content.trim(), tool_calls.map((call) => [call.name, call.arguments])]);
  return hash('sha1', stableStringify([scope, spoken]), 'base64');
}

/** The results of a conversation's last calls, which no later request shows. */
function resultsFor(last: LogMessage | undefined, extras: readonly Fragment[], after: number = 0): LogMessage[] {
  const results = extras.flatMap(({ result, start = after }) => (result && start >= after ? result : []));
  return results.filter(({ tool_call_id, name }) =>
    last?.tool_calls?.some((call) => (tool_call_id ? call.id === tool_call_id : call.name === name)),
  );
}
