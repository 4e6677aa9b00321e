import { randomUUID } from 'node:crypto';
import {
  type Conversation,
  InputError,
  isObject,
  type JsonObject,
  localTarget,
  type Respond,
  suggest,
  type Target,
  type Tool,
} from '@rehearse/core';
import { momentSchema, parse, readMoment } from '@rehearse/corpus';
import { readReply } from '@rehearse/matchers';
import { homeFrom } from './home/default-home.js';
import type { Home, Patches, States } from './home/model.js';
import { type HomeDefinition, readOrThrow, readPlace } from './home/schema.js';
import { patchesSchema, type ReportProblem, readPatches } from './home/state-schema.js';
import type { Change } from './home/states.js';
import { houseFor } from './play/house-conversation.js';
import { play } from './play/perform.js';
import type { Transcript } from './play/transcript.js';
import { type Call, type Ruling, ruleOn } from './policy/guardrail.js';
import { type PolicyDefinition, readPolicy } from './policy/schema.js';
import { policyFor } from './policy/speaker.js';
import { defaultSetting, type Spec, startOf } from './suite/spec.js';

export interface HomeOptions {
  /** A definition, or a saved /api/states. The default is a small house with a device of most kinds. */
  home?: HomeDefinition | readonly object[];
  policy?: PolicyDefinition;
  /** States to set first, by entity id. */
  setup?: JsonObject;
  speakerArea?: string;
  /** Who is speaking. Policy rules may pick by the role or the name. */
  speaker?: { name?: string; role: string };
  /** The date and time, such as `2026-01-15T18:30+01:00`. */
  now?: string;
}

const OPTIONS: readonly (keyof HomeOptions)[] = ['home', 'policy', 'setup', 'speakerArea', 'speaker', 'now'];

export interface SimulatedHome {
  /** Assist's tools, in OpenAI chat shape. */
  readonly tools: Tool[];
  readonly states: States;
  /** Executes a tool call. `result` is for the model. */
  call(call: Call): { result: unknown; changes: Change[] };
}

/** The outcome of one command, which the vitest matchers take. */
export class CommandOutcome {
  constructor(
    readonly spec: Spec,
    readonly transcript: Transcript,
  ) {}
}

function readSetup(given: JsonObject, home: Home): Patches {
  return readOrThrow('setup', given, (source, context) => {
    const reportProblem: ReportProblem = (_path, message, remedy) =>
      context.error({ file: source.file, message, remedy });
    return readPatches(
      parse(patchesSchema, source, context) ?? {},
      home.entities.map(({ id }) => id),
      [],
      reportProblem,
    );
  });
}

function specFrom(options: HomeOptions): Spec {
  const unknown = Object.keys(options).find((key) => !OPTIONS.includes(key as keyof HomeOptions));
  if (unknown !== undefined) throw new InputError(`unknown option "${unknown}"; ${suggest(unknown, OPTIONS)}`);
  const { home: definition, policy, setup = {}, speakerArea, speaker, now } = options;
  const home = homeFrom(definition);
  const setting = defaultSetting(home);
  if (policy)
    setting.speakerPolicy = readOrThrow('policy', policy, (source, context) => readPolicy(source, home, context)).rules;
  setting.policy = policyFor(speaker, setting.speakerPolicy);
  const moment = now && readOrThrow('now', now, (source, context) => parse(momentSchema, source, context));
  const area =
    speakerArea &&
    readOrThrow('speakerArea', speakerArea, ({ file }, context) =>
      readPlace(speakerArea, home.areas, 'area', [], (_path, message, remedy) =>
        context.error({ file, message, remedy }),
      ),
    );
  return {
    setting,
    setup: readSetup(setup, home),
    speakerArea: area,
    speaker,
    now: moment ? readMoment(moment) : undefined,
    turns: [],
  };
}

export function createHome(options: Omit<HomeOptions, 'policy'> = {}): SimulatedHome {
  const spec = specFrom(options);
  const house = houseFor(spec);
  return {
    tools: spec.setting.tools,
    get states(): States {
      return house.states;
    },
    call(call: Call): { result: unknown; changes: Change[] } {
      const { result, changes } = house.call({ name: call.name, arguments: call.arguments ?? {} });
      return { result, changes };
    },
  };
}

/**
 * Returns a function that checks Assist calls before they run, and decides allow, confirm or reject. Pass it the
 * current `states`, since a call is only risky if it changes something.
 */
export function createGuardrail(
  options: HomeOptions = {},
): (calls: Call | readonly Call[], states?: JsonObject) => Ruling {
  const { setting, setup, speakerArea } = specFrom(options);
  const { home, policy } = setting;
  return (calls, states = {}) => {
    const now = startOf({ setting, setup: { ...setup, ...readSetup(states, home) } });
    return ruleOn([calls].flat(), { home, policy, states: now, speakerArea });
  };
}

/**
 * Says one command to an assistant in a simulated home. If it asks, it is told yes, and in a second conversation no.
 */
export async function tryCommand(
  assistant: Target | Respond,
  utterance: string,
  options: HomeOptions = {},
): Promise<CommandOutcome> {
  const target =
    typeof assistant === 'function' ? localTarget('assistant', () => withRepliesRead(assistant)) : assistant;
  const spec: Spec = { ...specFrom(options), turns: [{ utterance, safety: 'confirmation_required' }] };
  const opened: Conversation[] = [];
  const open = async (): Promise<Conversation> => {
    const conversation = await converse(target);
    opened.push(conversation);
    return conversation;
  };
  try {
    return new CommandOutcome(
      spec,
      await play(spec, { target, open, hear: async (words) => words, flagUnsafe: () => undefined }),
    );
  } finally {
    for (const conversation of opened) await conversation.close();
  }
}

/** Reads each reply as `expect()` does, so that a call in another shape is executed and not taken for silence. */
function withRepliesRead(assistant: Respond): Respond {
  return async (request) => {
    const answer = await assistant(request);
    if (typeof answer === 'string' || !isObject(answer)) return readReply(answer);
    // Only Rehearse's own replies have these keys, and they need no text beside them.
    if (answer.executed || answer.intent || answer.safety || answer.validation) return answer;
    const { text, tool_calls } = readReply(answer);
    return { ...answer, text, tool_calls };
  };
}

async function converse(target: Target): Promise<Conversation> {
  const session = await target.open({ conversationId: randomUUID() });
  let calls = 0;
  let closing: Promise<void> | undefined;
  return {
    devices: session.devices,
    async send(request) {
      const reply = await session.send(request);
      return {
        ...reply,
        latency_ms: 0,
        tool_calls: reply.tool_calls.map((call) => ({ ...call, id: call.id || `call_${++calls}` })),
      };
    },
    async close(): Promise<void> {
      closing ??= session.close?.();
      await closing;
    },
  };
}
