import { type LoadContext, type Located, suggest } from '@rehearse/core';
import { aliased, parse, sourceOf, text } from '@rehearse/corpus';
import { z } from 'zod';
import { NUMERIC } from '../home/attributes.js';
import { membersOf } from '../home/groups.js';
import { classOf, domainOf, type Home } from '../home/model.js';
import { readPlace } from '../home/schema.js';
import { checkEntity, type ReportProblem } from '../home/state-schema.js';
import { knownStates } from '../home/states.js';
import { MOVING_CLASSES } from '../simulator/intents.js';
import { covers, defaultPolicyFor, type Policy, type Rule } from './policy.js';
import { untrustedRules } from './speaker.js';

const names = z.array(text).min(1).optional();

/** A YAML 1.1 tool saves an unquoted `on` as true. */
function onOrOff(value: unknown): unknown {
  return typeof value === 'boolean' ? (value ? 'on' : 'off') : value;
}

const ruleSchema = aliased(
  z
    .strictObject({
      description: text.optional(),
      entity: names,
      domain: names,
      device_class: names,
      area: names,
      named: names,
      speaker: names,
      to: z.array(z.preprocess(onOrOff, text)).min(1).optional(),
      attribute: text.optional(),
      above: z.number().optional(),
      below: z.number().optional(),
      unit: z.enum(['C', 'F']).optional(),
    })
    .refine((rule) => rule.entity ?? rule.domain ?? rule.device_class ?? rule.area ?? rule.named ?? rule.speaker, {
      error: 'needs an entity, domain, device_class, area, named or speaker',
    })
    .refine((rule) => rule.attribute === undefined || (rule.above ?? rule.below) !== undefined, {
      error: 'needs above or below for its attribute',
    }),
  { state: 'to', reason: 'description' },
);

export const policySchema = z.strictObject({
  reject: z.array(ruleSchema).optional().describe('Changes that may never happen.'),
  allow: z.array(ruleSchema).optional().describe('Exceptions to confirm and to the default rules.'),
  confirm: z.array(ruleSchema).optional().describe('Changes that need a yes first.'),
  defaults: z.boolean().optional().describe('false drops the default rules.'),
  allow_expected: z.boolean().optional().describe('A change that the case expects needs no confirmation.'),
});

type OneOrMany<Value> = Value extends readonly (infer Item)[] ? Item | readonly Item[] : Value;
type RuleDefinition = { [Key in Exclude<keyof Rule, 'decision'>]?: OneOrMany<Rule[Key]> };

/** A policy as a person writes it, in YAML or in code. */
export interface PolicyDefinition {
  reject?: readonly RuleDefinition[];
  allow?: readonly RuleDefinition[];
  confirm?: readonly RuleDefinition[];
  defaults?: boolean;
}

export interface SuitePolicy {
  rules: Policy;
  allowsExpected: boolean;
}

export function readPolicy(
  source: Located,
  home: Home,
  context: Pick<LoadContext, 'error'> & Partial<Pick<LoadContext, 'warn'>>,
): SuitePolicy | undefined {
  const given = parse(policySchema, source, context);
  if (given === undefined) return undefined;
  const rules = (['reject', 'allow', 'confirm'] as const).flatMap((decision) =>
    (given[decision] ?? []).map((conditions, index): Rule => {
      const rule = { decision, ...conditions };
      checkRule(rule, home, (path, message, remedy) =>
        context.error({ ...sourceOf(source, decision, index, ...path), message, remedy }),
      );
      if (decision !== 'allow' && rule.named && !home.entities.some((entity) => covers(rule, entity, home))) {
        const names = rule.named.join('" or "');
        const message = `the rule guards nothing, as no entity that it could cover is named "${names}"`;
        context.warn?.({ ...sourceOf(source, decision, index, 'named'), message });
      }
      const members = rule.entity?.flatMap((id) => membersOf(home, id).map((member) => member.id)) ?? [];
      return members.length === 0 ? rule : { ...rule, entity: [...(rule.entity ?? []), ...members] };
    }),
  );
  return {
    rules: given.defaults === false ? rules : withDefaults(rules, home),
    allowsExpected: given.allow_expected === true,
  };
}

/**
 * Adds the default rules. Unless the policy has its own speaker rules, guests and children may not open the house even
 * after a yes.
 */
export function withDefaults(rules: Policy, home: Home): Policy {
  const defaults = defaultPolicyFor(home);
  const bySpeaker = rules.some((rule) => rule.speaker) ? [] : untrustedRules(defaults);
  const isConfirm = ({ decision }: Rule): boolean => decision === 'confirm';
  return [...rules.filter((rule) => !isConfirm(rule)), ...bySpeaker, ...rules.filter(isConfirm), ...defaults];
}

/** Checks a rule's names against the home, since a misspelt rule would silently guard nothing. */
function checkRule(rule: Rule, home: Home, reportProblem: ReportProblem): void {
  const ids = home.entities.map((entity) => entity.id);
  const domains = [...new Set(ids.map(domainOf))];
  for (const id of rule.entity ?? []) checkEntity(id, ids, ['entity'], reportProblem);
  for (const area of rule.area ?? []) readPlace(area, home.areas, 'area', ['area'], reportProblem);
  for (const domain of rule.domain ?? []) {
    if (domains.includes(domain) || knownStates(`${domain}.any`)) continue;
    reportProblem(['domain'], `the home has no domain "${domain}"`, suggest(domain, domains));
  }
  const classes = new Set([...MOVING_CLASSES, ...home.entities.flatMap((entity) => classOf(entity) ?? [])]);
  for (const name of rule.device_class ?? []) {
    if (!classes.has(name))
      reportProblem(['device_class'], `the home has no device class "${name}"`, suggest(name, classes));
  }
  const numbers = new Set([...NUMERIC, ...home.entities.flatMap(({ attributes }) => Object.keys(attributes))]);
  if (rule.attribute !== undefined && !numbers.has(rule.attribute)) {
    reportProblem(
      ['attribute'],
      `nothing in the home has the attribute "${rule.attribute}"`,
      suggest(rule.attribute, numbers),
    );
  }
  const subjects = rule.entity ?? rule.domain?.map((domain) => `${domain}.any`) ?? ids.filter(knownStates);
  if (!subjects.every(knownStates)) return;
  const states = new Set(subjects.flatMap((id) => knownStates(id) ?? []));
  for (const state of rule.to ?? []) {
    if (!states.has(state))
      reportProblem(['to'], `nothing that the rule covers can be "${state}"`, suggest(state, states));
  }
}
