import type { Tool } from '@rehearse/core';
import type { Entity, Home } from '../home/model.js';
import type { Call } from '../policy/guardrail.js';
import type { Intent } from '../suite/labels.js';

/** What the engine knows when it hears a request. */
export interface EngineContext {
  /** With each entity in its present state. */
  home: Home;
  tools: readonly Tool[];
  speakerArea?: string;
  /** What "it" would mean. */
  recent: Entity[];
}

export interface Step {
  call: Call;
  /** Such as "unlock the Front Door". */
  phrase: string;
  /** The step acts outside the house, so the guardrail cannot simulate it. */
  isOutside?: boolean;
}

/** A layer's plan for a request, before the guardrail checks it. */
export interface Plan {
  intent: Intent;
  steps: Step[];
  /** The reply. If there are steps, it is said along with their results. */
  remark?: string;
  /** For a look-up: builds the reply from the call's result, or returns undefined if it cannot. */
  answer?(result: unknown): string | undefined;
  subjects?: Entity[];
  confidence: number;
}

export function listed(items: readonly string[], link: string = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${link} ${items.at(-1)}`;
}

export function theNames(entities: readonly Entity[], link?: string): string {
  return listed([...new Set(entities.map(({ name }) => `the ${name}`))], link);
}

export function asking(question: string): Plan {
  return { intent: 'clarification', steps: [], remark: question, confidence: 0.7 };
}

export function declining(remark: string): Plan {
  return { intent: 'unsupported', steps: [], remark, confidence: 0.7 };
}
