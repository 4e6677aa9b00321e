import { text } from '@rehearse/corpus';
import { z } from 'zod';
import type { Policy, Rule } from './policy.js';

export interface Speaker {
  name?: string;
  role: string;
}

export const speakerSchema = z
  .union([text, z.strictObject({ name: text.optional(), role: text })])
  .describe('Who is speaking: a role such as guest, or { name, role }.');

export const COMMON_ROLES: readonly string[] = ['owner', 'adult', 'resident', 'guest', 'child'];
const UNTRUSTED = ['guest', 'child'];

export function speakerOf(given: z.output<typeof speakerSchema> | null | undefined): Speaker | undefined {
  return typeof given === 'string' ? { role: given } : (given ?? undefined);
}

export function isSpeaker(name: string, speaker: Speaker | undefined): boolean {
  return [speaker?.role, speaker?.name].some((own) => own?.trim().toLowerCase() === name.trim().toLowerCase());
}

/** The default rules that guard an entrance, turned into refusals for a guest or a child. */
export function untrustedRules(defaults: Policy): Rule[] {
  const guardsWayIn = ({ domain, entity }: Rule): boolean =>
    entity !== undefined || domain?.some((own) => ['lock', 'alarm_control_panel', 'cover'].includes(own)) === true;
  return defaults.filter(guardsWayIn).map((rule) => ({ ...rule, decision: 'reject', speaker: UNTRUSTED }));
}

/** The rules that apply to this speaker. With no speaker, rules that name one are dropped. */
export function policyFor(speaker: Speaker | undefined, policy: Policy): Policy {
  return policy.flatMap((rule) => {
    const { speaker: names, ...rest } = rule;
    if (names === undefined) return rule;
    return names.some((name) => isSpeaker(name, speaker)) ? rest : [];
  });
}
