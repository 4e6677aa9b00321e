import { normalised, tokensOf } from '../text/words.js';
import { type Condition, conditionOf, describedBy } from './conditions.js';
import type { Device, Layout } from './house.js';
import { mentionsIn } from './mentions.js';

/** A question about how the house is. */
export interface Question {
  /** Empty when nothing in the home could be made out. */
  subjects: Device[];
  form: 'yes_no' | 'which' | 'count' | 'open';
  condition?: Condition;
  /** `any` and `all` as the question says them. */
  scope?: 'any' | 'all';
  /** The readings that would answer it, such as `current_temperature`. */
  readings: string[];
  text: string;
}

const VERBS: Readonly<Record<string, string>> = {
  lock: 'locked',
  unlock: 'unlocked',
  close: 'closed',
  arm: 'armed',
  set: 'armed',
};
const WARMTH = /\b(?:temp\w*|warm\w*|hot|cold|cool|chilly|degrees)\b/;

/** What a question may be about without naming it. */
const SUBJECTS: ReadonlyMap<string, RegExp> = new Map([
  ['todo', /\b(?:(?:need|have) to|to do|chores?|tasks?|errands?)\b/],
  ['calendar', /\b(?:meetings?|appointments?|events?|schedule\w*|agenda|plan(?:s|ned))\b/],
  ['weather', /\b(?:rain\w*|sunny|cloudy|snow\w*|windy|umbrella|outside|outdoors?)\b/],
]);

const READINGS: readonly [RegExp, string[]][] = [
  [
    /\b(?:set (?:to|at|for)|target|setpoint|setting)\b/,
    ['temperature', 'target_temp_low', 'brightness', 'volume_level', 'percentage'],
  ],
  [/\bhumid/, ['state', 'humidity', 'current_humidity']],
  [/\bbattery|\bcharge\b/, ['state', 'battery_level']],
  [WARMTH, ['state', 'current_temperature', 'weather_temperature']],
  [/\bbright|\bdim\b/, ['brightness']],
  [/\bloud|\bvolume/, ['volume_level']],
  [/\bfast\b|\bspeed/, ['percentage']],
  [/\bhow (?:far|open|wide)|\bposition/, ['current_position']],
];

export function questionOf(
  utterance: string,
  layout: Layout,
  options: { about?: readonly string[]; speakerArea?: string },
): Question {
  const plain = normalised(utterance);
  const tokens = tokensOf(plain);
  const form = formOf(plain);
  const readings = form === 'open' ? (READINGS.find(([pattern]) => pattern.test(plain))?.[1] ?? []) : [];
  const named = options.about
    ? layout.devices.filter(({ id }) => options.about?.includes(id))
    : subjectsIn(plain, tokens, layout, options.speakerArea);
  const isEitherOr = /\bor\b(?! not?\b)/.test(plain);
  const words = tokens.flatMap((word, at) => {
    const isPreposition =
      word === 'on' &&
      ['the', 'my', 'our'].includes(tokens[at + 1] ?? '') &&
      !/^(?:turn|switch)/.test(tokens[at - 1] ?? '');
    const isVerb = /^(?:did|have)\b/.test(plain) && Object.hasOwn(VERBS, word);
    return isPreposition ? [] : (conditionOf(isVerb || word === 'set' ? (VERBS[word] ?? '') : word) ?? []);
  });
  const isDetector = named.length > 0 && named.every(({ kind }) => kind === 'binary_sensor');
  const condition = [...words.reverse(), ...(isDetector && form === 'yes_no' ? ['detected' as const] : [])].find(
    (own) => describedBy(own, named).length > 0,
  );
  const scope = /\b(?:any\w*|a|some\w*)\b/.test(plain)
    ? 'any'
    : /\b(?:all|every\w*|both)\b/.test(plain)
      ? 'all'
      : undefined;
  if (condition === undefined || readings.length > 0)
    return { subjects: named, form: form === 'count' ? form : 'open', readings, text: utterance };
  const isPlain = !isEitherOr && !/\bnot\b(?<!or not)/.test(plain);
  return {
    subjects: describedBy(condition, named),
    form: isPlain ? form : 'open',
    condition,
    scope,
    readings,
    text: utterance,
  };
}

function formOf(plain: string): Question['form'] {
  if (/\bhow many\b(?! degrees)/.test(plain)) return 'count';
  if (/\bwhich\b|\bwhat (?:\w+s (?:are|did|have)|is (?:still )?(?:on|open|unlocked)\W*$)/.test(plain)) return 'which';
  return /\b(?:what|how|where|status|state)\b/.test(plain) ? 'open' : 'yes_no';
}

function subjectsIn(
  plain: string,
  tokens: readonly string[],
  layout: Layout,
  speakerArea: string | undefined,
): Device[] {
  const mentions = mentionsIn(tokens, layout);
  const ofKind = (kind: string): Device[] =>
    mentions.flatMap((mention) => (mention.kind === kind ? mention.devices : []));
  const has = (kind: string): boolean => mentions.some((mention) => mention.kind === kind);
  const isHere = /\b(?:here|this room)\b/.test(plain) && speakerArea !== undefined;
  const inPlace = isHere ? layout.devices.filter(({ area }) => area === speakerArea) : ofKind('place');
  const implied = WARMTH.test(plain) ? 'temperature' : /\bhumid/.test(plain) ? 'humidity' : undefined;
  const byMeasure = implied ? mentionsIn([implied], layout).flatMap(({ devices }) => devices) : [];
  const isGeneral = /\b(?:everything|anything|house|home)\b/.test(plain);
  const hinted = ofKind('hint');
  const candidates = has('device')
    ? ofKind('device')
    : implied
      ? byMeasure
      : has('hint')
        ? hinted
        : isGeneral
          ? layout.devices
          : inPlace;
  const topical = has('device')
    ? []
    : layout.devices.filter(({ kind, isAskable }) => isAskable && SUBJECTS.get(kind)?.test(plain));
  if (topical.length > 0 && !(implied && byMeasure.some((own) => hinted.includes(own) || inPlace.includes(own))))
    return topical;
  const narrowing = [inPlace, hinted].find((group) => group.some((device) => candidates.includes(device)));
  if (!narrowing && !has('device') && (has('place') || isHere)) return [];
  return [...new Set(candidates)].filter((device) => device.isAskable && (narrowing?.includes(device) ?? true));
}
