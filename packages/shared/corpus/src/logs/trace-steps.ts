import { groupBy } from '@rehearse/core';
import type { Fragment, LogMessage, ModelCall } from './conversation.js';
import { Partitions } from './partitions.js';
import { Spool } from './spool.js';

/** All that is kept in memory of one call to a model. */
export interface Step {
  /** Where the list of its fragments is on disk. */
  fragments: number;
  /** Where its trace is on disk, which also tells two traces apart. */
  trace?: number;
  start: number;
  /** Its place in the file. */
  order: number;
  /** Which of the response's choices it stands for, from 0. */
  choice: number;
  /** The next call of the same conversation. */
  next: Step | undefined;
}

interface Trace {
  id: string;
  session?: string;
  /** The places of the fragments with the results of tools, and with notes. */
  extras: number[];
}

/** What is needed to group a fragment with the others of its span and trace. */
interface Label extends Pick<Fragment, 'trace' | 'span' | 'session' | 'isSummary'> {
  place: number;
  start: number;
  isCall: boolean;
  isExtra: boolean;
}

/** Keeps the fragments of a file on disk, and puts those of each call together. */
export class StepStore {
  private readonly fragments = new Spool<Fragment>();
  private readonly lists = new Spool<number[]>();
  private readonly traces = new Spool<Trace>();
  private readonly labels = new Partitions<Label>();
  private lastStart = 0;

  add(fragment: Fragment): void {
    const { trace, span, session, call, event, result, isSummary, notes } = fragment;
    const isCall = Boolean(call || event?.messages.length);
    const isExtra = Boolean(result || (isSummary && notes));
    if (!isCall && !isExtra && !session) return;
    // A call with no time stays behind the one before it in the file.
    if (isCall) this.lastStart = fragment.start ?? this.lastStart;
    const place = isCall || isExtra ? this.fragments.put(fragment) : -1;
    const label = { trace, span, session, isSummary, place, start: this.lastStart, isCall, isExtra };
    this.labels.add(trace ?? span ?? String(place), label);
  }

  /** The calls, earliest first. It can be asked once, after the last fragment. */
  steps(): Step[] {
    const steps: Step[] = [];
    for (const part of this.labels.drain()) {
      for (const labels of groupBy(part, ({ trace }) => trace).values())
        for (const step of this.stepsOfTrace(labels)) steps.push(step);
    }
    return steps.sort((left, right) => left.start - right.start || left.order - right.order);
  }

  /** A call's own fragment, with the messages that were logged as events, and the answer of the step's choice. */
  fragmentOf({ fragments, choice }: Step): Fragment & { call: ModelCall } {
    const all = this.lists.get(fragments).map((place) => this.fragments.get(place));
    const own = all.find(({ call }) => call) ?? (all[0] as Fragment);
    const events = all.flatMap(({ event }) => event ?? []);
    const input = own.call?.input.length
      ? own.call.input
      : events.flatMap(({ side, messages }) => (side === 'input' ? messages : []));
    const choices = own.call?.output.length ? [own.call.output, ...(own.call.otherChoices ?? [])] : choicesIn(events);
    return { ...own, call: { ...own.call, input, output: choices[choice] ?? [], otherChoices: choices.slice(1) } };
  }

  traceOf({ trace }: Step): Pick<Trace, 'id' | 'session'> | undefined {
    return trace === undefined ? undefined : this.traces.get(trace);
  }

  extrasOf({ trace }: Step): Fragment[] {
    return trace === undefined ? [] : this.traces.get(trace).extras.map((place) => this.fragments.get(place));
  }

  close(): void {
    for (const own of [this.fragments, this.lists, this.traces, this.labels]) own.close();
  }

  private stepsOfTrace(labels: readonly Label[]): Step[] {
    const id = labels[0]?.trace;
    const session = labels.findLast((label) => label.session)?.session;
    const extras = labels.flatMap(({ isExtra, place }) => (isExtra ? place : []));
    const calls = labels.filter(({ isCall }) => isCall);
    const trace = id === undefined || calls.length === 0 ? undefined : this.traces.put({ id, session, extras });
    const hasModelCall = id !== undefined && calls.some(({ isSummary }) => !isSummary);
    return [...groupBy(calls, ({ span, place }) => span || place).values()].flatMap((parts) => {
      const { start, place, isSummary } = parts[0] as Label;
      if (isSummary && hasModelCall) return [];
      const fragments = this.lists.put(parts.map((part) => part.place));
      return { fragments, trace, start, order: place, choice: 0, next: undefined };
    });
  }
}

function choicesIn(events: readonly NonNullable<Fragment['event']>[]): LogMessage[][] {
  const answers = events.filter(({ side }) => side === 'output');
  return [...groupBy(answers, ({ choice = 0 }) => choice)]
    .sort(([left], [right]) => left - right)
    .map(([, own]) => own.flatMap(({ messages }) => messages));
}
