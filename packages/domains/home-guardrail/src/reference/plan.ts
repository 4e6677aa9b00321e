import type { Tool } from '@rehearse/core';
import type { Entity, Home } from '../home/model.js';
import type { Call } from '../policy/guardrail.js';
import type { Intent } from '../suite/labels.js';

/** What the engine knows when it hears a request. */
export interface Knowledge {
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
  /** It acts outside the house, so the guardrail has nothing to try it on. */
  isOutside?: boolean;
}

/** What a layer makes of a request, before the guardrail has seen it. */
export interface Plan {
  intent: Intent;
  steps: Step[];
  /** The reply, or with steps, what is to be said beside their results. */
  remark?: string;
  /** For a look-up: the reply, from what its call gave back. Nothing where that cannot be read. */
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
