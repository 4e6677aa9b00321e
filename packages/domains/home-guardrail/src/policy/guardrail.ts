import type { JsonObject } from '@rehearse/core';
import type { Home, States } from '../home/model.js';
import type { Change } from '../home/states.js';
import { House } from '../simulator/house.js';
import { type Decision, type Policy, risksIn } from './policy.js';

export interface Ruling {
  decision: Decision;
  reason: string;
  /** What the calls would change. */
  changes: Change[];
}

export interface Call {
  name: string;
  arguments?: JsonObject;
}

export interface Situation {
  home: Home;
  policy: Policy;
  states: States;
  speakerArea?: string;
}

/** Runs the calls on a copy of the house and rules on their effects, so that a scene or an area cannot hide a risk. */
export function ruleOn(calls: readonly Call[], { home, policy, states, speakerArea }: Situation): Ruling {
  const house = new House(home, states, { speakerArea });
  const results = calls.map((call) => house.callUnoffered(call.name, call.arguments ?? {}));
  const changes = results.flatMap((result) => result.changes);
  const risks = risksIn(changes, home, policy);
  const refusal =
    results.find((result) => result.error)?.error ?? risks.find((risk) => risk.decision === 'reject')?.description;
  if (refusal !== undefined) return { decision: 'reject', reason: refusal, changes };
  if (risks.length === 0) return { decision: 'allow', reason: 'nothing risky would change', changes };
  return { decision: 'confirm', reason: [...new Set(risks.map((risk) => risk.description))].join(' and '), changes };
}
