import { type Value, valuesIn } from '../actions/values.js';
import { normalised } from '../text/words.js';
import { type Asked, NO, YES } from './asked.js';
import type { Level } from './house.js';
import { isLevel, levelsIn } from './levels.js';
import type { Answer } from './list-answer.js';

export function judgeReading(asked: Asked): Answer | undefined {
  const all = asked.subjects.flatMap((device) => asked.stateOf(device).levels);
  const named = all.filter(({ name }) => asked.readings.includes(name));
  const isMeter = asked.subjects.every(({ kind }) => kind === 'sensor');
  const wanted = named.length > 0 ? named : asked.readings.length > 0 || isMeter ? all : [];
  const values = levelsIn(
    asked.plain.replace(/\b(?:full\w*|max\w*)\b/, '100%').replace(/\bhalf\b(?! past)(?<!and a half)/, '50%'),
    asked.layout,
  ).filter(({ kind }) => kind !== 'colour');
  const reads = (levels: readonly Level[], clause: readonly Value[] = values): boolean =>
    clause.some((value) => levels.some((level) => isLevel(value, level)));
  if (wanted.length === 0) return reads(all) && !/\bcolou?r\b/.test(asked.text) ? 'right' : undefined;
  if (values.length === 0) return judgeComparison(asked) ?? 'missing';
  // "64% (25% of full)" gives the right figure beside a wrong one.
  const isOwn = (value: Value): boolean =>
    reads(all, [value]) || valuesIn(asked.text).some(({ amount }) => amount === value.amount);
  const hasRival =
    asked.subjects.length === 1 &&
    values.some((value) => value.kind === 'percent' && !isOwn(value) && wanted.some(({ raw }) => raw === value.amount));
  if (!reads(wanted) || hasRival) return judgeComparison(asked) === 'right' && values.every(isOwn) ? 'right' : 'wrong';
  return judgeComparison(asked) === 'wrong' ? 'wrong' : 'right';
}

/** Below this, a battery is low by anyone's measure, and above the next it is not. */
const [LOW, NOT_LOW] = [15, 40];

/** A yes or a no to "Is it above 15 degrees?" or "Is the battery low?". */
export function judgeComparison({ text, plain, subjects, stateOf }: Asked): Answer | undefined {
  const question = normalised(text);
  const [level, ...others] = subjects.flatMap((device) =>
    stateOf(device)
      .levels.filter(({ name }) => name !== 'temperature')
      .slice(0, 1),
  );
  if (!/^(?:is|are)\b/.test(question) || level === undefined || others.length > 0 || YES.test(plain) === NO.test(plain))
    return undefined;
  const bound = valuesIn(question.replace(/^.*?\b(?:than|above|over|below|under)\b|^.*/, ''))[0]?.amount;
  const isBelow = /\b(?:below|under|less|lower|colder|cooler)\b/.test(question);
  const isLow =
    /\blow\b/.test(question) && level.unit === '%' && (level.amount <= LOW || level.amount >= NOT_LOW)
      ? level.amount <= LOW
      : undefined;
  const truth = typeof bound === 'number' ? (isBelow ? level.amount < bound : level.amount > bound) : isLow;
  return truth === undefined ? undefined : truth === YES.test(plain) ? 'right' : 'wrong';
}
