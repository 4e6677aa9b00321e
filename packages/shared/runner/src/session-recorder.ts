import { randomUUID } from 'node:crypto';
import {
  assistantMessage,
  type Clock,
  type Conversation,
  executedMessages,
  type Message,
  type Outcome,
  type Reply,
  type Request,
  type SendOptions,
  type Session,
  type SessionOptions,
  type Target,
  type ToolCall,
  type Usage,
  type World,
  waitAtMost,
  withTimeout,
} from '@rehearse/core';

/** What was exchanged with the target during a trial. */
export interface SessionLog
  extends Pick<
    Outcome,
    | 'text'
    | 'tool_calls'
    | 'repairs'
    | 'response_time_ms'
    | 'first_token_ms'
    | 'requests'
    | 'retried'
    | 'usage'
    | 'provider'
    | 'model'
  > {
  transcripts: Message[][];
}

export function addUsage(total: Usage | undefined, more: Usage | undefined): Usage | undefined {
  if (total === undefined || more === undefined) return total ?? more;
  const sum: Usage = {
    input_tokens: total.input_tokens + more.input_tokens,
    output_tokens: total.output_tokens + more.output_tokens,
  };
  if (total.cost !== undefined || more.cost !== undefined) sum.cost = (total.cost ?? 0) + (more.cost ?? 0);
  return sum;
}

/** Opens a trial's sessions, applies the time-out to each request, and records the exchange. */
export class SessionRecorder {
  readonly readings: SessionLog = {
    text: '',
    tool_calls: [],
    repairs: [],
    response_time_ms: 0,
    requests: 0,
    transcripts: [],
  };
  private readonly unclosed = new Set<Session>();
  private opened = 0;

  constructor(
    private readonly take: NonNullable<SessionOptions['take']>,
    private readonly limits: SendOptions,
    private readonly clock: Clock,
  ) {}

  async open(target: Target): Promise<Conversation> {
    const take = { key: `${this.take.key}.${this.opened++}`, trial: this.take.trial };
    const session = await waitAtMost(() => target.open({ conversationId: randomUUID(), take }), this.limits);
    if (session.close !== undefined) this.unclosed.add(session);
    // In a real house, restore nothing until the domain says which devices the suite lists.
    session.devices?.restoreOnly?.([]);
    const slot = this.readings.transcripts.push([]) - 1;
    let calls = 0;
    // Ids are sequential, not random, so that the next request is the same on every run and matches a cassette.
    const withId = <Call extends ToolCall>(call: Call): Call => (call.id ? call : { ...call, id: `call_${++calls}` });

    const send = async (request: Request, world?: World): Promise<Reply & { latency_ms: number }> => {
      const transcript = [...request.messages];
      this.readings.transcripts[slot] = transcript;
      this.readings.requests++;
      const started = this.clock.now();
      const given = await this.limitedSend(target, session, request, world);
      const reply = Object.assign({}, given, {
        tool_calls: given.tool_calls.map(withId),
        ...(given.executed && { executed: given.executed.map(withId) }),
        latency_ms: given.latency_ms ?? this.clock.now() - started,
      });
      this.note(reply);
      transcript.push(...executedMessages(reply.executed), assistantMessage(reply));
      return reply;
    };
    return {
      send,
      devices: session.devices,
      recording: session.recording,
      close: (): Promise<void> => this.close(session),
    };
  }

  get isOpen(): boolean {
    return this.unclosed.size > 0;
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.unclosed].map((session) => this.close(session)));
  }

  /** Not abortable, because closing is what stops motors and restores devices. */
  private async close(session: Session): Promise<void> {
    if (this.unclosed.delete(session)) await session.close?.();
  }

  private limitedSend(target: Target, session: Session, request: Request, world?: World): Promise<Reply> {
    const { timeoutMs } = this.limits;
    return target.capabilities.managesTimeouts
      ? session.send(request, world ? { ...this.limits, world } : this.limits)
      : withTimeout((signal) => session.send(request, { signal, timeoutMs, world }), this.limits);
  }

  private note(reply: Reply & { latency_ms: number }): void {
    const { readings } = this;
    const executed = (reply.executed ?? []).map(({ result: _result, error: _error, ...call }) => call);
    readings.text = reply.text;
    readings.tool_calls = readings.tool_calls.concat(executed, reply.tool_calls);
    readings.repairs.push(...(reply.repairs ?? []));
    readings.response_time_ms += reply.latency_ms;
    readings.first_token_ms ??= reply.first_token_ms;
    readings.usage = addUsage(readings.usage, reply.usage);
    readings.provider = reply.provider ?? readings.provider;
    readings.model = reply.model ?? readings.model;
    if (reply.retried?.length) readings.retried = [...(readings.retried ?? []), ...reply.retried];
  }
}
