import { type JsonObject, type ToolCall, truncate } from '@rehearse/core';
import type { Home, States } from '../home/model.js';
import { type Change, released } from '../home/states.js';
import { readArguments } from './arguments.js';
import { scriptsOf, scriptToolName } from './assist-tools.js';
import { CallFailure, NoSuchTool, UnknownEffect } from './failure.js';
import { HouseState } from './house-state.js';
import { actOn } from './intent.js';
import { INTENTS } from './intents.js';
import { overview } from './overview.js';
import { type Effects, runOwnTool } from './own-tools.js';
import { callService } from './service-call.js';
import { findTargets } from './targets.js';

export interface CallResult {
  /** What the assistant is given back. */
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
}

/** Fixed, so that a recorded run replays. */
const NOW = { date: '2026-01-15', time: '18:30:00', timezone: 'UTC', weekday: 'Thursday' };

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

  /** Lets go of the buttons among `ids`, so that an earlier press does not pass for a later one. */
  release(ids: Iterable<string>): void {
    this.state.states = released(this.state.states, ids);
  }

  call(call: ToolCall): CallResult {
    return this.attempt(call.name, call.arguments, () => this.dispatch(call));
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
      const result = { error: error.kind, error_text: error.message };
      const failed = { result, ...this.state.takeLog(), error: error.message };
      if (error instanceof NoSuchTool) return { ...failed, isNoTool: true };
      if (!(error instanceof UnknownEffect)) return failed;
      const call = `${name} ${truncate(JSON.stringify(args), 200)}`;
      return { ...failed, unknown: `the effect of ${call} is unknown: ${error.explanation}` };
    }
  }

  private dispatch({ name, arguments: args, malformed }: ToolCall): unknown {
    if (malformed !== undefined) throw new CallFailure('InvalidSlotInfo', `The call was not run: ${malformed}.`);
    const effects = this.options.effects?.get(name);
    if (effects !== undefined) {
      const runIntent = (intent: string, given: JsonObject): unknown => this.runAssistTool(intent, given);
      return runOwnTool(effects, { tool: name, args, house: this.state, runIntent });
    }
    if (this.options.assist === false) throw new NoSuchTool(name);
    // Newer versions put the integration first: `light__HassLightSet`.
    return this.runAssistTool(name.replace(/^\w+__/, ''), args);
  }

  private runAssistTool(name: string, given: JsonObject): unknown {
    const { home, state } = this;
    if (name === 'GetLiveContext' || name === 'HassGetState') {
      return { success: true, result: `Live Context:\n${overview(home, state.states)}` };
    }
    if (name === 'GetDateTime') return { success: true, result: NOW };
    if (name === 'HassCancelAllTimers' || name === 'HassNevermind') return actOn(state, [], () => false);
    const script = scriptsOf(home).find((entity) => scriptToolName(entity) === name);
    if (script !== undefined) return this.runAssistTool('HassTurnOn', { name: script.id });
    const intent = INTENTS.get(name);
    if (intent === undefined) throw new NoSuchTool(name);

    const args = readArguments(intent.arguments, given);
    const around = { home, states: state.states, speakerArea: this.options.speakerArea };
    const found = findTargets(args, intent.demands ?? {}, around);
    return actOn(state, intent.choose?.(found, around, args) ?? found, (entity) =>
      state.act(entity, (device, now) => intent.act(device, now, args)),
    );
  }
}
