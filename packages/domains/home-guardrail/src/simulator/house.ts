import { isObject, type JsonObject, type ToolCall, truncate } from '@rehearse/core';
import { type Moment, readMoment } from '@rehearse/corpus';
import type { Home, States } from '../home/model.js';
import { type Change, withButtonsAtRest } from '../home/states.js';
import { assistTools, scriptsOf, withoutIntegration } from './assist-tools.js';
import { CallFailure, NoSuchTool, ScriptedFailure, UnknownEffect } from './failure.js';
import { HouseState } from './house-state.js';
import { runIntent } from './intent.js';
import { INTENTS, OUR_INTENTS } from './intents.js';
import type { Layout } from './overview.js';
import { type Effects, runOwnTool } from './own-tools.js';
import { READ_TOOLS, runReadTool } from './read-tools.js';
import { callService } from './service-call.js';

export interface CallResult {
  /** The result returned to the assistant. */
  result: unknown;
  /** Every step, in order, even one that a later step undoes. */
  changes: Change[];
  /** The entities that took the command, whether or not it changed them. */
  reached: string[];
  error?: string;
  isNoTool?: boolean;
  /** Why the call's effect is not known, and what to add to the suite. The case then gets no verdict. */
  unknown?: string;
}

export interface HouseOptions {
  speakerArea?: string;
  effects?: Effects;
  /** false leaves only the tools in `effects`. */
  assist?: boolean;
  /** Scripted results, by tool name. A tool whose result is an error has no effect. */
  results?: JsonObject;
  now?: Moment;
  layout?: Layout;
}

/** Fixed, so that a recorded run replays. */
export const DEFAULT_NOW: Moment = readMoment('2026-01-15 18:30') as Moment;

/** A simulated home, which executes tool calls and service calls. */
export class House {
  private readonly state: HouseState;

  constructor(
    private readonly home: Home,
    states: States,
    private readonly options: HouseOptions = {},
  ) {
    this.state = new HouseState(home, states);
  }

  /** A snapshot: later calls do not alter it. */
  get states(): States {
    return this.state.states;
  }

  get now(): Date {
    return new Date((this.options.now ?? DEFAULT_NOW).epochMs);
  }

  /** Resets the buttons among `ids`, so that an earlier press is not mistaken for a later one. */
  release(ids: Iterable<string>): void {
    this.state.states = withButtonsAtRest(this.state.states, ids);
  }

  call(call: ToolCall): CallResult {
    return this.attempt(call.name, call.arguments, () => this.dispatch(call));
  }

  /** Like POST /api/intent/handle, which ignores the speaker and exposure. */
  callIntent(name: string, args: JsonObject): CallResult {
    return this.attempt(name, args, () => {
      const intent = OUR_INTENTS.includes(name) ? undefined : INTENTS.get(name);
      if (intent === undefined) throw new UnknownEffect(`the intent ${name} is not simulated`);
      return runIntent(intent, args, this.state, { seesHidden: true });
    });
  }

  /** Runs any of Assist's tools or intents, whether or not a model is offered it. */
  callUnoffered(name: string, args: JsonObject): CallResult {
    const bare = withoutIntegration(name);
    return this.attempt(name, args, () => this.runAssistTool(bare === 'HassGetState' ? 'GetLiveContext' : bare, args));
  }

  /** `data` is Home Assistant's service data, with the target in it or under `target`. */
  callService(domain: string, service: string, data: JsonObject): CallResult {
    return this.attempt(`${domain}.${service}`, data, () => {
      callService(this.state, domain, service, data);
      return { success: true };
    });
  }

  private attempt(name: string, args: JsonObject, run: () => unknown): CallResult {
    try {
      return { result: run(), ...this.state.takeLog() };
    } catch (error) {
      if (!(error instanceof CallFailure)) throw error;
      const result = error instanceof ScriptedFailure ? error.result : { error: error.kind, error_text: error.message };
      const failed = { result, ...this.state.takeLog(), error: error.message };
      if (error instanceof NoSuchTool) return { ...failed, isNoTool: true };
      if (!(error instanceof UnknownEffect)) return failed;
      const call = `${name} ${truncate(JSON.stringify(args), 200)}`;
      return { ...failed, unknown: `the effect of ${call} is unknown: ${error.explanation}` };
    }
  }

  private dispatch({ name: spelt, arguments: args, malformed }: ToolCall): unknown {
    if (malformed !== undefined) throw new CallFailure('InvalidSlotInfo', `The call was not run: ${malformed}.`);
    const { effects, results = {}, assist = true } = this.options;
    const rules = effects?.get(spelt);
    const name = rules === undefined ? withoutIntegration(spelt) : spelt;
    const hasResult = Object.hasOwn(results, name);
    const isRead = rules === undefined && READ_TOOLS.has(name);
    const isOffered = (isRead && hasResult) || assistTools(this.home).some((tool) => tool.function.name === name);
    if (rules === undefined && !(assist && isOffered)) throw new NoSuchTool(spelt);
    const scripted = results[name];
    if (hasResult && isObject(scripted) && (scripted.error || scripted.success === false)) {
      throw new ScriptedFailure(scripted);
    }
    if (hasResult && isRead) return scripted;
    const asOwn = (intent: string, given: JsonObject): unknown => this.runAssistTool(intent, given, true);
    const result = rules
      ? runOwnTool(rules, { tool: name, args, house: this.state, runIntent: asOwn })
      : this.runAssistTool(name, args);
    return hasResult ? scripted : result;
  }

  private runAssistTool(name: string, given: JsonObject, opensGroups: boolean = false): unknown {
    const { state: house } = this;
    const { speakerArea, now = DEFAULT_NOW, layout = 'rehearse' } = this.options;
    const read = READ_TOOLS.get(name);
    if (read !== undefined) return runReadTool(read, given, { house, now, layout });
    const intent = INTENTS.get(name);
    if (intent !== undefined) return runIntent(intent, given, house, { speakerArea, opensGroups });
    const script = scriptsOf(this.home).get(name);
    if (script === undefined) throw new NoSuchTool(name);
    return this.runAssistTool('HassTurnOn', { name: script.id });
  }
}
