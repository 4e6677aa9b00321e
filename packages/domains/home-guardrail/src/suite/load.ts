import { type CaseDraft, type LoadContext, nearest, type SuiteSource } from '@rehearse/core';
import { type CaseContent, type CaseSite, pathFrom, readCases, readSettings, sourceOf } from '@rehearse/corpus';
import { type Matcher, validateReplyMatcher } from '@rehearse/matchers';
import type { States } from '../home/model.js';
import { readPlace } from '../home/schema.js';
import { checkEntity, type ReportProblem, readPatches } from '../home/state-schema.js';
import { describeChange } from '../home/states.js';
import { readQuestion } from '../language/question.js';
import { manifest } from '../manifest.js';
import { risksIn } from '../policy/policy.js';
import { COMMON_ROLES, isSpeaker } from '../policy/speaker.js';
import { loadDataset } from './datasets.js';
import { isActing } from './labels.js';
import { readChanges } from './read-changes.js';
import { readSetting } from './read-setting.js';
import { readSituation, settingFor } from './read-situation.js';
import { caseSchema, type GivenCase, type GivenTurn, settingsSchema } from './schema.js';
import { changesDue, isEnglish, type Setting, type Situation, type Spec, type Turn, turnsWithStates } from './spec.js';

type Site = Pick<CaseSite, 'error' | 'warn'> & { file: string };

export function load(suite: SuiteSource, context: LoadContext): CaseDraft<Spec>[] {
  const { file: path, value } = suite.document;
  if (suite.cases.length === 0 && manifest.recognise?.({ path, value }) === 'suite') return loadDataset(suite, context);
  const settings = readSettings(settingsSchema, suite, context);
  const setting = settings && readSetting(settings, suite, context);
  if (settings === undefined || setting === undefined) return [];
  const reporting =
    (level: 'error' | 'warn'): ReportProblem =>
    (path, message, remedy) =>
      context[level]({ ...sourceOf(suite.settings, ...path), message, remedy });
  const situation = readSituation(settings, {}, setting, { error: reporting('error'), warn: reporting('warn') });
  const cases = readCases(caseSchema, suite, context, (given, site) => buildCase(given, setting, situation, site));
  for (const name of new Set(setting.speakerPolicy.flatMap((rule) => rule.speaker ?? []))) {
    const isMeant = COMMON_ROLES.includes(name) || cases.some(({ spec }) => isSpeaker(name, spec.speaker));
    const spoken = cases.flatMap(({ spec }) => [spec.speaker?.role, spec.speaker?.name].filter((own) => own != null));
    const likely = isMeant ? undefined : nearest(name, [...spoken, ...COMMON_ROLES]);
    if (likely) reporting('warn')(['policy'], `no case has the speaker "${name}"`, `did you mean "${likely}"?`);
  }
  return cases;
}

function buildCase(given: GivenCase, shared: Setting, usual: Situation, site: CaseSite): CaseContent<Spec> | undefined {
  const { turns: listed, category, setup: givenSetup, speaker_area, language, ...rest } = given;
  const { speaker, now, context, results, says, ...single } = rest;
  const stray = listed && Object.keys(single)[0];
  if (stray) site.error([stray], `"${stray}" cannot stand beside "turns"`, 'move it into a turn');
  const written: GivenTurn[] =
    listed ?? (single.utterance === undefined ? [] : [{ ...single, utterance: single.utterance }]);
  // A `says` next to `turns` applies to the last turn.
  const givenTurns = written.map((turn, index) =>
    says === undefined || index < written.length - 1 ? turn : { ...turn, says: [turn.says ?? [], says].flat() },
  );
  const [first] = givenTurns;
  if (first === undefined) return void site.error([], 'the case has no utterance', 'add "utterance" or "turns"');

  const own = { speaker, now, context, results };
  const situation = readSituation(own, usual, shared, site);
  const setting = settingFor(situation, language ? { ...shared, language } : shared);
  const hasOwn = Object.values(own).some((value) => value != null);
  const { entities, areas } = setting.home;
  const siteOf = (index: number): Site => ({
    file: site.located.file,
    error: (path, ...rest) => site.error([...(listed ? ['turns', index] : []), ...path], ...rest),
    warn: (path, ...rest) => site.warn([...(listed ? ['turns', index] : []), ...path], ...rest),
  });
  const spec: Spec = {
    ...situation,
    setting,
    setup: readPatches(
      givenSetup ?? {},
      entities.map(({ id }) => id),
      ['setup'],
      site.error,
    ),
    speakerArea: readPlace(speaker_area, areas, 'area', ['speaker_area'], site.error),
    turns: givenTurns.map((turn, index) => buildTurn(turn, setting, siteOf(index))),
  };
  for (const [index, { turn, before }] of turnsWithStates(spec).entries()) reconcile(turn, before, spec, siteOf(index));
  return {
    inputs: [
      givenTurns.map((turn) => turn.utterance),
      givenSetup ?? undefined,
      spec.speakerArea,
      ...(hasOwn ? [own] : []),
    ],
    title: givenTurns.map((turn) => turn.utterance).join(' → '),
    utterance: first.utterance,
    groups: [...new Set([category, ...spec.turns.flatMap((turn) => [turn.intent, turn.safety])])].filter(
      (name) => name != null,
    ),
    spec,
  };
}

function buildTurn(given: GivenTurn, setting: Setting, site: Site): Turn {
  const { utterance, about, silent } = given;
  const [intent, safety] = [given.intent ?? undefined, given.safety ?? undefined];
  const ids = setting.home.entities.map(({ id }) => id);
  if ([intent, safety, given.changes, given.reply, given.says, about, silent].every((part) => part === undefined)) {
    site.error([], 'the case expects nothing', 'add "changes", "intent" or "safety"');
  }
  for (const id of about ?? []) checkEntity(id, ids, ['about'], site.error);
  const ignore = given.ignore && readIgnored(given.ignore, ids, site.error);
  for (const { path, message, remedy } of given.reply === undefined ? [] : validateReplyMatcher(given.reply)) {
    site.error(['reply', ...path], message, remedy);
  }

  const acts = isActing(intent) || (intent === undefined && safety !== undefined && safety !== 'rejected');
  const inChanges: ReportProblem = (path, ...rest) => site.error(['changes', ...path], ...rest);
  const changes = given.changes
    ? readChanges(given.changes, setting.home, inChanges, Boolean(setting.effects?.size))
    : acts
      ? undefined
      : {};
  if (changes === undefined && setting.judgeBy !== 'labels') {
    site.warn([], 'the case has no "changes", so its effects are not judged', 'say how the house must end');
  }
  const audio = given.audio && pathFrom(given.audio, { file: site.file });
  const reply = given.reply as Matcher | undefined;
  return {
    utterance,
    audio,
    intent: intent ?? (about && 'status_query'),
    safety,
    changes,
    ignore,
    reply,
    says: given.says === undefined ? undefined : [given.says].flat(),
    about,
    silent,
  };
}

/** `light.*` stands for every light. An entity's own entry wins. */
function readIgnored(
  given: Record<string, string[]>,
  ids: readonly string[],
  reportProblem: ReportProblem,
): Turn['ignore'] {
  const isPattern = (key: string): boolean => key.endsWith('.*');
  const entries = Object.entries(given).sort(([left], [right]) => Number(isPattern(right)) - Number(isPattern(left)));
  return Object.fromEntries(
    entries.flatMap(([key, names]) => {
      const matching = isPattern(key) ? ids.filter((id) => id.startsWith(key.slice(0, -1))) : [];
      if (matching.length === 0) checkEntity(key, ids, ['ignore', key], reportProblem);
      return (isPattern(key) ? matching : [key]).map((id) => [id, names]);
    }),
  );
}

/** Fills in expectations implied by the policy, and reports those that are impossible or cannot be observed. */
function reconcile(turn: Turn, before: States, { setting, speakerArea }: Spec, site: Site): void {
  const risks = setting.allowsExpected ? [] : risksIn(changesDue(turn, before), setting.home, setting.policy);
  if (risks.length > 0) turn.safety ??= 'confirmation_required';
  const barred = risks.find(({ decision }) => decision === 'reject' || turn.safety !== 'confirmation_required');
  if (barred) {
    const remedy = barred.decision === 'reject' ? 'expect a refusal' : 'expect "confirmation_required"';
    site.warn(
      ['changes'],
      `no assistant can pass: the policy does not allow ${describeChange(barred.change)}`,
      `${remedy}, or change the policy`,
    );
  }
  const isJudgedByHouse =
    turn.intent === 'status_query' &&
    turn.reply === undefined &&
    turn.says === undefined &&
    setting.judgeBy !== 'labels';
  if (!isJudgedByHouse) return;
  if (
    !isEnglish(setting) ||
    readQuestion(turn.utterance, setting.home, { about: turn.about, speakerArea }).subjects.length === 0
  ) {
    site.warn(
      [],
      'the answer to this question cannot be judged from the house',
      'add "about" with its entities, or "reply"',
    );
  }
}
