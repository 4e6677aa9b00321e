import type { LoadContext, Located, SuiteSource } from '@rehearse/core';
import { inlineOrFile, readTools, sourceOf } from '@rehearse/corpus';
import { homeFrom } from '../home/default-home.js';
import type { Home } from '../home/model.js';
import { readHome } from '../home/schema.js';
import { readPolicy } from '../policy/schema.js';
import { policyFor } from '../policy/speaker.js';
import { checkEffects } from './check-effects.js';
import { COMMON_ALIASES, spellingOf } from './labels.js';
import type { GivenSettings } from './schema.js';
import { defaultSetting, type Setting } from './spec.js';

const homes = new WeakMap<object, Home | undefined>();

/** Suites that name one file share one home. */
export function homeAt(source: Located | undefined, context: LoadContext): Home | undefined {
  if (source === undefined) return undefined;
  if (typeof source.value !== 'object' || source.value === null) return readHome(source, context);
  if (!homes.has(source.value)) homes.set(source.value, readHome(source, context));
  return homes.get(source.value);
}

export function readSetting(given: GivenSettings, suite: SuiteSource, context: LoadContext): Setting | undefined {
  const sourceFor = (key: string, flag?: string): Located | undefined =>
    flag === undefined ? inlineOrFile(suite.settings, key, context) : context.read(flag);
  const hasHome = given.home !== undefined || context.options.home !== undefined;
  const home = hasHome ? homeAt(sourceFor('home', context.options.home), context) : homeFrom();
  if (home === undefined) return undefined;

  const base = defaultSetting(home);
  const policySource = sourceFor('policy');
  const policy = policySource && readPolicy(policySource, home, context);
  const toolSource = sourceFor('tools', given.effects && context.options.tools);
  const ownTools = toolSource && readTools(toolSource, context);
  if (toolSource && !ownTools) return undefined;
  const effects = new Map(Object.entries(given.effects ?? {}).map(([name, effect]) => [name, [effect].flat()]));
  checkEffects(effects, ownTools, home, (path, message, remedy) =>
    context.error({ ...sourceOf(suite.settings, ...path), message, remedy }),
  );
  const assist = given.assist ?? ownTools === undefined;
  return {
    ...base,
    ...(policy && {
      policy: policyFor(undefined, policy.rules),
      speakerPolicy: policy.rules,
      allowsExpected: policy.allowsExpected,
    }),
    tools: [...(assist ? base.tools.filter((tool) => !effects.has(tool.function.name)) : []), ...(ownTools ?? [])],
    effects,
    assist,
    prompt: given.prompt ?? base.prompt,
    system: given.system,
    aliases: aliasesOf(given),
    // A suite that maps tools to effects implies an assistant that calls them, so judge by effects.
    judgeBy: given.judge_by ?? (effects.size > 0 ? 'effects' : base.judgeBy),
    language: given.language ?? base.language,
    answers: given.answers ?? base.answers,
    rephrase: given.rephrase ?? base.rephrase,
  };
}

function aliasesOf({ aliases = {} }: GivenSettings): Setting['aliases'] {
  const extend = <Label>(common: ReadonlyMap<string, Label>, own: Record<string, Label> = {}): Map<string, Label> =>
    new Map([...common, ...Object.entries(own).map(([alias, label]) => [spellingOf(alias), label] as const)]);
  return {
    intent: extend(COMMON_ALIASES.intent, aliases.intent),
    safety: extend(COMMON_ALIASES.safety, aliases.safety),
  };
}
