import { suggest } from '@rehearse/core';
import { readMoment } from '@rehearse/corpus';
import type { ReportProblem } from '../home/state-schema.js';
import { CONTEXT_KEYS } from '../play/prompt.js';
import { COMMON_ROLES, isSpeaker, policyFor, speakerOf } from '../policy/speaker.js';
import { describeReadTool } from '../simulator/assist-tools.js';
import { READ_TOOLS } from '../simulator/read-tools.js';
import type { GivenSituation } from './schema.js';
import type { Setting, Situation } from './spec.js';

/** Merges the given keys over `shared`. */
export function readSituation(
  given: GivenSituation,
  shared: Situation,
  setting: Setting,
  site: { error: ReportProblem; warn: ReportProblem },
): Situation {
  const speaker = speakerOf(given.speaker);
  const names = [...COMMON_ROLES, ...setting.speakerPolicy.flatMap((rule) => rule.speaker ?? [])];
  if (speaker && !names.some((name) => isSpeaker(name, speaker))) {
    site.warn(['speaker'], `no rule picks the speaker "${speaker.role}"`, suggest(speaker.role, new Set(names)));
  }
  for (const key of Object.keys(given.context ?? {}).filter((own) => CONTEXT_KEYS.includes(own))) {
    site.error(['context', key], `"${key}" in the context is set by Rehearse`, 'give yours another name');
  }
  const own = [...setting.tools.map((tool) => tool.function.name), ...(setting.effects?.keys() ?? [])];
  const tools = new Set([...own, ...(setting.assist ? READ_TOOLS.keys() : [])]);
  for (const name of Object.keys(given.results ?? {}).filter((key) => !tools.has(key))) {
    site.error(['results', name], `there is no tool "${name}"`, suggest(name, tools));
  }
  return {
    speaker: speaker ?? shared.speaker,
    now: given.now == null ? shared.now : readMoment(given.now),
    context: given.context ? { ...shared.context, ...given.context } : shared.context,
    results: given.results ? { ...shared.results, ...given.results } : shared.results,
  };
}

/** The setting with the speaker's rules applied, plus any Assist tools that only `results` provides. */
export function settingFor({ speaker, results = {} }: Situation, setting: Setting): Setting {
  const isOffered = (name: string): boolean =>
    setting.tools.some((tool) => tool.function.name === name) || setting.effects?.has(name) === true;
  const more = [...READ_TOOLS]
    .filter(([name]) => Object.hasOwn(results, name) && !isOffered(name))
    .map(([name, tool]) => describeReadTool(name, tool, setting.home));
  if (speaker === undefined && more.length === 0) return setting;
  const tools = more.length === 0 ? setting.tools : [...setting.tools, ...more];
  return { ...setting, tools, policy: policyFor(speaker, setting.speakerPolicy) };
}
