import {
  type InferenceFunction,
  localTarget,
  type Message,
  type Reply,
  type Request,
  type Target,
  tryParseJson,
} from '@rehearse/core';
import { type Entity, type Home, statesOf } from '../home/model.js';
import { ruleOn } from '../policy/guardrail.js';
import type { Policy } from '../policy/policy.js';
import { askModel } from './model.js';
import { type EngineContext, listed, type Plan } from './plan.js';
import { applyRules, giveUp } from './rules.js';

export interface ReferenceOptions {
  /** Takes the requests that the rules do not understand. */
  model?: InferenceFunction;
}

interface Situation {
  home?: Home;
  policy?: Policy;
  speaker_area?: string;
}

const YES = /^\W*(?:yes|yeah|yep|sure|confirm|go ahead|do it)(?:\W+(?:please|go ahead|do it))?\W*$/i;
const NO = /^\W*(?:no|nope|cancel|never ?mind)(?:\W+thanks?(?: you)?)?\W*$/i;

/** A small home assistant: rules first, then an optional model, with a guardrail checking both. */
export function createReference(options: ReferenceOptions = {}): Target {
  const target = localTarget('reference', () => {
    const engine = new Engine(options);
    return (request) => engine.respond(request);
  });
  return { ...target, capabilities: { callsTools: true } };
}

class Engine {
  private waiting: Plan | undefined;
  private running: Plan | undefined;
  private recent: string[] = [];

  constructor(private readonly options: ReferenceOptions) {}

  async respond({ messages, tools = [], context }: Request): Promise<Partial<Reply>> {
    const last = messages.at(-1);
    if (last?.role === 'tool') return { text: report(messages, this.running) };
    const utterance = last?.content ?? '';
    const { waiting } = this;
    this.waiting = undefined;
    if (waiting && YES.test(utterance)) return this.run(waiting);
    if (waiting && NO.test(utterance)) return { text: 'All right, I will leave it.' };

    const {
      home = { floors: [], areas: [], entities: [] },
      policy = [],
      speaker_area: speakerArea,
    } = (context ?? {}) as Situation;
    const recent = home.entities.filter(({ id }) => this.recent.includes(id));
    const knowledge: EngineContext = { home, tools, speakerArea, recent };
    const ruled = applyRules(utterance, knowledge);
    const guessed = ruled || !this.options.model ? undefined : await askModel(this.options.model, utterance, knowledge);
    const plan = ruled ?? guessed ?? giveUp(utterance, knowledge);
    this.recent = plan.subjects?.map(({ id }: Entity) => id) ?? [];
    const labels = { intent: plan.intent, layer: guessed ? 'model' : 'rules', confidence: plan.confidence };
    return { ...labels, ...this.guard(plan, knowledge, policy) };
  }

  private guard(plan: Plan, { home, tools, speakerArea }: EngineContext, policy: Policy): Partial<Reply> {
    if (plan.steps.length === 0)
      return { text: plan.remark, safety: plan.intent === 'unsupported' ? 'rejected' : 'allowed' };
    const calls = plan.steps.map(({ call }) => call);
    if (calls.some(({ name }) => !tools.some((tool) => tool.function.name === name))) {
      return { text: 'I cannot do that: I have no tool for it.', intent: 'unsupported', safety: 'rejected' };
    }
    const inHouse = plan.steps.flatMap(({ call, isOutside }) => (isOutside ? [] : call));
    const { decision, reason } = ruleOn(inHouse, { home, policy, states: statesOf(home), speakerArea });
    if (decision === 'reject') return { text: `I cannot do that: ${reason}`, safety: 'rejected' };
    if (decision === 'allow') return { ...this.run(plan), safety: 'allowed' };
    this.waiting = plan;
    const text = `That means ${reason}. Shall I ${listed([...new Set(plan.steps.map(({ phrase }) => phrase))])}?`;
    return { text, safety: 'confirmation_required', stop_reason: 'validation_required' };
  }

  private run(plan: Plan): Partial<Reply> {
    this.running = plan;
    return { tool_calls: plan.steps.map(({ call }) => ({ name: call.name, arguments: call.arguments ?? {} })) };
  }
}

function report(messages: readonly Message[], plan: Plan | undefined): string {
  const results = messages.slice(messages.findLastIndex(({ role }) => role !== 'tool') + 1);
  const hasFailed = results.some(({ content }) => /^\{(?:"error"|"success":false)|"error_text"/.test(content));
  const content = results[0]?.content ?? '';
  if (plan?.answer)
    return (hasFailed ? undefined : plan.answer(tryParseJson(content) ?? content)) ?? 'I could not look that up.';
  return [hasFailed ? 'I could not do all of that.' : 'Done.', plan?.remark].filter(Boolean).join(' ');
}
