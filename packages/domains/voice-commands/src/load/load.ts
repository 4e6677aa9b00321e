import {
  type CaseDraft,
  isObject,
  type LoadContext,
  type Located,
  type Message,
  type SuiteSource,
} from '@rehearse/core';
import {
  type CaseContent,
  type CaseSite,
  child,
  describeMoment,
  locate,
  readCases,
  readMoment,
  readSettings,
  sourceOf,
} from '@rehearse/corpus';
import { validateCall } from '@rehearse/matchers';
import { loadOutsideFormat } from '../formats/index.js';
import { createJarvisReader, type JarvisReader } from '../jarvis/read.js';
import { possibleCalls } from '../judge/calls.js';
import type { LoadedToolbox, Turn, VoiceCase } from '../spec.js';
import { readLimits, type Scope } from './expectation.js';
import { readHistory } from './history.js';
import { loadMatcherFunctions } from './matcher-functions.js';
import { caseSchema, type Settings, settingsSchema, type WrittenCase } from './schema.js';
import { ToolboxCache } from './toolbox.js';
import { readTurns } from './turns.js';

interface Suite {
  settings: Settings;
  toolbox?: LoadedToolbox;
  /** The toolboxes of the cases that bring their own. */
  ownTools: ReadonlyMap<Located, LoadedToolbox | undefined>;
  limits: Scope['limits'];
  opening?: Message[];
  jarvis?: JarvisReader;
  /** Interned lists of groups, so that similar cases share one array. */
  groups: Map<string, string[]>;
}

export async function load(source: SuiteSource, context: LoadContext): Promise<CaseDraft<VoiceCase>[]> {
  const outside = source.cases.length === 0 ? await loadOutsideFormat(source, context) : undefined;
  if (outside !== undefined) return outside;

  await loadMatcherFunctions([source.settings, ...source.cases], context);
  const settings = readSettings(settingsSchema, source, context) ?? {};
  const { toolbox, ownTools } = await openTools(source, context);
  const scope = { site: suiteSite(source.settings, context), tools: toolbox?.tools, limits: {} };
  checkResults(settings, scope);
  const suite: Suite = {
    settings,
    toolbox,
    ownTools,
    limits: readLimits(settings, [], scope),
    opening: openingOf(settings),
    jarvis: context.options.compat === 'jarvis' ? await createJarvisReader(source, context) : undefined,
    groups: new Map(),
  };
  const cases = settings.examples ? [...source.cases, ...examplesOf(toolbox, scope.site)] : source.cases;
  return readCases(caseSchema, { ...source, cases }, context, (written, site) => buildCase(written, site, suite));
}

function examplesOf(toolbox: LoadedToolbox | undefined, site: CaseSite): Located[] {
  if (!toolbox?.examples?.length)
    site.error(['examples'], 'the tools have no examples', 'name a module that exports some');
  const reason = "One of the command's own examples";
  return (toolbox?.examples ?? []).map((example) => locate({ reason, ...example }, sourceOf(site.located, 'examples')));
}

/** A case's own tools come first, then those of `--tools`, then the suite's. */
async function openTools(source: SuiteSource, context: LoadContext): Promise<Pick<Suite, 'toolbox' | 'ownTools'>> {
  const toolboxCache = new ToolboxCache(context);
  const ownTools = new Map<Located, LoadedToolbox | undefined>();
  for (const located of source.cases) {
    if (!isObject(located.value) || located.value.tools == null) continue;
    const entry = child(located, 'tools');
    ownTools.set(located, await toolboxCache.open(entry, sourceOf(entry)));
  }
  const { tools: path } = context.options;
  if (path !== undefined)
    return { toolbox: await toolboxCache.open(locate(path, { file: path }), undefined), ownTools };
  const entry = child(source.settings, 'tools');
  if (entry.value != null) return { toolbox: await toolboxCache.open(entry, sourceOf(entry)), ownTools };
  if (ownTools.size < source.cases.length) {
    const message = 'the suite has no tools, so a model is offered none and no call is checked against a schema';
    context.warn({ file: source.document.file, message, remedy: 'add "tools:", or pass --tools FILE' });
  }
  return { ownTools };
}

function suiteSite(located: Located, context: LoadContext): CaseSite {
  return {
    located,
    error: (path, message, remedy) => context.error({ ...sourceOf(located, ...path), message, remedy }),
    warn: (path, message, remedy) => context.warn({ ...sourceOf(located, ...path), message, remedy }),
  };
}

function checkResults({ results }: Pick<Settings, 'results'>, { site, tools }: Scope): void {
  for (const tool of results ? Object.keys(results) : []) {
    for (const { message, remedy } of validateCall({ tool }, tools)) site.error(['results', tool], message, remedy);
  }
}

function buildCase(given: WrittenCase, site: CaseSite, suite: Suite): CaseContent<VoiceCase> | undefined {
  const toolbox = suite.ownTools.has(site.located) ? suite.ownTools.get(site.located) : suite.toolbox;
  const scope: Scope = { site, tools: toolbox?.tools, limits: suite.limits };
  const { written, rule } = suite.jarvis?.(given, scope) ?? { written: given };
  const turns = readTurns(written, scope);
  checkResults(written, scope);
  const [first] = turns;
  if (first === undefined) return undefined;

  const spec: VoiceCase = { toolbox, turns, ...situationOf(written, suite) };
  if (written.history?.length) spec.opening = [...(spec.opening ?? []), ...readHistory(written.history, site)];
  if (written.review) spec.review = written.review;
  if (isConversation(written, turns)) spec.converses = true;
  if (written.category) spec.category = written.category;
  if (suite.jarvis) Object.assign(spec, { rule, compat: 'jarvis' });
  const said = turns.length === 1 ? first.utterance : turns.map((turn) => turn.utterance);
  const { system, context, ha_context, history, now } = written;
  const inputs = system || context || ha_context ? [said, system, context, ha_context] : said;
  return {
    inputs: history || now ? [inputs, history, now] : inputs,
    title: first.utterance,
    utterance: first.utterance,
    groups: groupsOf(spec, suite.groups),
    spec,
  };
}

function isConversation(written: WrittenCase, turns: readonly Turn[]): boolean {
  const { answer, verify_response_contains, verify_response_not_contains } = written;
  if ((written.turns ?? answer ?? verify_response_contains ?? verify_response_not_contains) != null) return true;
  return turns.some((turn) => {
    const calls = possibleCalls(turn);
    if (calls.length > 0 && (turn.says || turn.stopReason === 'validation_required')) return true;
    return [...calls, turn.anyCall ?? {}].some((script) => 'result' in script || 'error' in script);
  });
}

/** The case's settings over the suite's. */
function situationOf(own: Settings, { settings, opening }: Suite): Partial<VoiceCase> {
  const situation: Partial<VoiceCase> = {};
  const ha_context = own.ha_context ?? settings.ha_context;
  const maxRounds = own.max_rounds ?? settings.max_rounds;
  const now = own.now ?? settings.now;
  const moment = now ? readMoment(now) : undefined;
  const messages =
    own.system || own.ha_context || own.now
      ? openingOf({ system: own.system ?? settings.system, ha_context, now })
      : opening;
  if (messages) situation.opening = messages;
  if (maxRounds) situation.maxRounds = maxRounds;
  if (own.results || settings.results)
    situation.results = own.results ? { ...settings.results, ...own.results } : settings.results;
  if (own.context || settings.context || ha_context) {
    situation.context = { ...settings.context, ...own.context, ...(ha_context ? { ha_context } : {}) };
  }
  if (moment) Object.assign(situation, { now: moment.epochMs, context: { ...situation.context, now: moment.iso } });
  return situation;
}

function openingOf({ system, ha_context, now }: Settings): Message[] | undefined {
  const home = ha_context ? `The devices of this home, from Home Assistant:\n${JSON.stringify(ha_context)}` : undefined;
  const moment = now ? readMoment(now) : undefined;
  const content = [system?.trim(), home, moment && describeMoment(moment)].filter(Boolean).join('\n\n');
  return content === '' ? undefined : [{ role: 'system', content }];
}

function groupsOf({ turns, category }: VoiceCase, known: Map<string, string[]>): string[] {
  const names = [...turns.flatMap(possibleCalls).map((call) => call.tool), ...(category ? [category] : [])];
  const key = names.join('\n');
  const groups = known.get(key) ?? [...new Set(names)];
  known.set(key, groups);
  return groups;
}
