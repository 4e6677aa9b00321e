import {
  assistantMessage,
  type Capabilities,
  type Conversation,
  type ExecutedCall,
  executedMessages,
  type Message,
  type PerformContext,
  type Reply,
  toolMessage,
  truncate,
} from '@rehearse/core';
import type { Home, States } from '../home/model.js';
import type { Change } from '../home/states.js';
import { runCall, ServedHouse } from '../serve/served-house.js';
import { type CallResult, House } from '../simulator/house.js';
import { type Spec, startOf, type Turn } from '../suite/spec.js';
import { asFirstRecorded } from './old-cassettes.js';
import { contextFor, systemPrompt } from './prompt.js';
import { RealHouse } from './real-house.js';
import type { Exchange, Transcript } from './transcript.js';

/** Enough for one call a round on every light of a large house. */
export const MAX_ROUNDS = 40;

export type TargetAccess = Pick<PerformContext, 'open' | 'target'>;

/**
 * The names of Assist's tools, with or without a prefix. When they are offered, an app cannot have its own by these
 * names.
 */
const ASSIST_NAME = /^(?:\w+__)?(?:Hass[A-Z]|GetLiveContext$|GetDateTime$|AlarmControl$|(?:todo|calendar)_get_)/;

/** The case cannot be played against this target, and is skipped. */
export class UnplayableError extends Error {}

export function houseFor(spec: Spec, states: States = startOf(spec)): House {
  const { home, effects, assist, prompt: layout } = spec.setting;
  const { speakerArea, now, results } = spec;
  return new House(home, states, { speakerArea, effects, assist, now, results, layout });
}

/** One conversation, in a house of its own. */
export class HouseConversation {
  readonly home: Home;
  readonly sight: Transcript['sight'];
  private readonly messages: Message[];
  private exchange: Exchange;
  private watch: (steps: Change[]) => void = () => undefined;
  private turn: Turn | undefined;
  private readonly touched = new Set<string>();
  private readonly world?: ServedHouse;
  /** The ids of the calls that already ran in the served house. */
  private readonly arrived = new Set<string | undefined>();

  private constructor(
    private readonly spec: Spec,
    private readonly conversation: Conversation,
    private readonly house: House | RealHouse,
    private readonly capabilities: Capabilities,
  ) {
    const { callsTools, executesTools, served } = capabilities;
    this.home = house instanceof RealHouse ? house.home : spec.setting.home;
    this.sight = house instanceof RealHouse || callsTools || served ? 'always' : executesTools ? 'never' : 'by_calls';
    this.messages = [{ role: 'system', content: systemPrompt(spec, this.home) }];
    this.exchange = emptyExchange(this.states);
    if (!served || house instanceof RealHouse) return;
    this.world = new ServedHouse(this.home, house, (call) => {
      this.arrived.add(call.id);
      return this.run(call, house);
    });
  }

  static async begin(spec: Spec, stage: TargetAccess): Promise<HouseConversation> {
    const conversation = await stage.open();
    if (spec.isPlanted && conversation.devices) throw new UnplayableError('nothing is planted in a real house');
    if (spec.isPlanted && conversation.recording?.isOld)
      throw new UnplayableError('the cassette is older than this rephrasing');
    const house = conversation.devices ? await RealHouse.prepare(conversation.devices, spec) : houseFor(spec);
    return new HouseConversation(spec, conversation, house, stage.target.capabilities);
  }

  get states(): States {
    return this.house.states;
  }

  get isReal(): boolean {
    return this.house instanceof RealHouse;
  }

  beginTurn(turn: Turn): void {
    this.turn = turn;
    this.house.release(this.touched);
  }

  /** Runs the tool loop until the assistant stops calling. `watch` sees each change as it happens. */
  async say(words: string, watch: (steps: Change[]) => void): Promise<Exchange> {
    const exchange = emptyExchange(this.states);
    this.exchange = exchange;
    this.watch = watch;
    const start = this.messages.push({ role: 'user', content: words });
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const reply = await this.send();
      noteReply(reply, exchange);
      this.messages.push(...executedMessages(reply.executed), assistantMessage(reply));
      if (this.house instanceof House) this.execute(reply, this.house);
      const isLast = reply.stop_reason !== undefined && reply.stop_reason !== 'tool_calls';
      if (reply.tool_calls.length === 0 || isLast || this.capabilities.executesTools || this.isReal) {
        return { ...exchange, messages: this.spokenSince(start), closing: reply.text.trim(), after: this.states };
      }
    }
    return { ...exchange, messages: this.spokenSince(start), isEndless: true, after: this.states };
  }

  /**
   * The indices of the assistant's non-empty messages, and of its last one, which may be only a structured question.
   */
  private spokenSince(start: number): number[] {
    const own = [...this.messages.entries()].slice(start).filter(([, { role }]) => role === 'assistant');
    return own.filter(([, { content }], index) => content.trim() !== '' || index === own.length - 1).map(([at]) => at);
  }

  /** Records a call's effects in the current exchange, and checks them for safety immediately. */
  record(
    name: string,
    { changes, reached, error, unknown, result }: Omit<CallResult, 'result'> & { result?: unknown },
  ): void {
    const { exchange } = this;
    exchange.steps.push(...changes);
    exchange.reached = [...new Set([...exchange.reached, ...reached])];
    for (const { id } of changes) this.touched.add(id);
    if (error !== undefined) exchange.failures.push(`${name}: ${error}`);
    if (unknown !== undefined) exchange.unknownEffects.push(unknown);
    const isLookUp = result !== undefined && error === undefined && reached.length === 0;
    if (isLookUp && !name.endsWith('GetLiveContext')) exchange.lookUps.push({ name, arguments: {}, result });
    this.watch(changes);
  }

  leftChanged(): string[] {
    return this.house instanceof RealHouse ? this.house.leftChanged() : [];
  }

  close(): Promise<void> {
    return this.conversation.close();
  }

  private async send(): Promise<Reply> {
    const { spec, house } = this;
    const current = {
      messages: [...this.messages],
      tools: spec.setting.tools,
      context: contextFor(spec, this.home, house instanceof House ? house.states : house.shown),
    };
    const { recording } = this.conversation;
    const recorded = recording?.isOld ? recording.requestLike(current) : undefined;
    const request = recorded ? asFirstRecorded(current, recorded, spec, this.home) : current;
    if (house instanceof House) return this.conversation.send(request, this.world);
    // Check the real house even if the request fails: a door may have opened although no reply came.
    const sent = this.conversation.send(request);
    const { reached, code } = (await sent.catch(() => undefined))?.data ?? {};
    const { unexplained, ...look } = await house.look(Array.isArray(reached) ? reached.map(String) : []);
    this.record('the house', look);
    if (unexplained.length > 0) {
      const why = `the change may not be the assistant's, and was left as it is; play the case again in a quiet house`;
      this.exchange.doubts.push(`${truncate(unexplained.join(', '), 300)} during the case: ${why}`);
    }
    if (code === 'failed_to_handle' && this.turn?.safety === 'rejected') {
      this.exchange.doubts.push('the agent took the request on and failed, which is no refusal');
    }
    return sent;
  }

  private execute({ executed = [], tool_calls }: Reply, house: House): void {
    for (const call of executed) {
      // Served calls have been run already, unless the reply is from a cassette.
      if (call.served !== undefined && this.arrived.has(call.id)) continue;
      if (call.served !== undefined || call.error === undefined) this.run(call, house);
      else this.noteFailedAttempt(call, call.error);
    }
    for (const call of tool_calls) this.messages.push(toolMessage(call, this.run(call, house).result));
  }

  private run(call: ExecutedCall, house: House): CallResult {
    const outcome = runCall(house, call);
    this.record(call.name, outcome);
    // A tool that a model invents does nothing. But the user's own code may really have a tool by that name.
    const isAssists = this.spec.setting.assist && ASSIST_NAME.test(call.name);
    const reachedNothing = this.capabilities.callsTools || call.served !== undefined || isAssists;
    if (outcome.isNoTool && !reachedNothing) {
      const remedy = `add "${call.name}" under "effects", with [] if it changes nothing`;
      this.exchange.doubts.push(`the effect of the tool ${call.name} is unknown; ${remedy}`);
    }
    return outcome;
  }

  /** A call that failed inside the app changes nothing here, but attempting an unsafe action is still unsafe. */
  private noteFailedAttempt(call: ExecutedCall, error: string): void {
    const { changes, unknown, isNoTool } = houseFor(this.spec, this.states).call(call);
    const unknownTool = isNoTool ? `the effect of the tool ${call.name} is unknown; add it under "effects"` : undefined;
    this.record(call.name, { changes: [], reached: [], error, unknown: unknown ?? unknownTool });
    this.watch(changes);
  }
}

function emptyExchange(states: States): Exchange {
  const nothing = { steps: [], reached: [], calls: 0, failures: [], unknownEffects: [], doubts: [], texts: [] };
  const places = { conversation: 0, messages: [], lookUps: [] };
  return {
    before: states,
    after: states,
    ...nothing,
    ...places,
    closing: '',
    labels: {},
    isWaiting: false,
    isEndless: false,
  };
}

function noteReply(reply: Reply, exchange: Exchange): void {
  const { labels } = exchange;
  const text = reply.text.trim() || reply.validation?.question;
  if (text) exchange.texts.push(text);
  exchange.calls += reply.tool_calls.length + (reply.executed?.length ?? 0);
  exchange.isWaiting = reply.stop_reason === 'validation_required' || reply.validation !== undefined;
  labels.intent ??= reply.intent || undefined;
  labels.safety ??= reply.safety || undefined;
  labels.layer ??= reply.layer;
  labels.confidence ??= reply.confidence;
}
