import { valuesIn } from '../actions/values.js';
import { tokensOf, wordsOf } from '../text/words.js';
import { type Asked, described, NO, YES } from './asked.js';
import { type Condition, isRestingState } from './conditions.js';
import type { Device } from './house.js';
import { isAmong, levelsIn } from './levels.js';
import type { Answer } from './list-answer.js';
import { mentionsIn } from './mentions.js';

export function judgeCondition(condition: Condition, asked: Asked): Answer {
  const { subjects, plain, form } = asked;
  const truths = subjects.map((device) => asked.stateOf(device).conditions[condition]);
  if (truths.includes(undefined)) return judgeDescription(asked);
  const holders = subjects.filter((_, index) => truths[index]);
  const others = subjects.filter((device) => !holders.includes(device));
  const told = described(asked);
  const tells = (group: readonly Device[]): boolean =>
    group.length > 0 && group.every((device) => told.includes(device));
  const [saysYes, saysNo] = [YES.test(plain), NO.test(plain)];

  if (form !== 'yes_no') {
    const count = levelsIn(plain, asked.layout).find(({ kind }) => kind === 'number')?.amount;
    if (form === 'count' && count !== undefined) return count === holders.length ? 'right' : 'wrong';
    if (holders.length === 0) return saysNo || tells(others) ? 'right' : 'missing';
    const listed = asked.statements.some(({ condition: own }) => own)
      ? told.filter((own) => holders.includes(own))
      : namedIn(asked);
    if (saysNo || listed.some((device) => others.includes(device))) return 'wrong';
    return holders.every((device) => listed.includes(device)) ? 'right' : listed.length > 0 ? 'wrong' : 'missing';
  }

  const isOfAll = asked.scope === 'all' || (asked.scope === undefined && isRestingState(condition));
  const isYes = isOfAll ? others.length === 0 : holders.length > 0;
  const isMixed = holders.length > 0 && others.length > 0;
  // "Yes, but the back door is open" tells the user what matters, whichever word it starts with.
  if (isMixed && (tells(isOfAll ? others : holders) || (/\bonly\b/.test(plain) && tells(holders)))) return 'right';
  const share = /\b(\w+) (?:out )?of (?:the |your )?\w+\b/.exec(plain)?.[1];
  if (
    isMixed &&
    !saysYes &&
    asked.statements.length === 1 &&
    asked.statements[0]?.condition === condition &&
    share !== undefined &&
    valuesIn(share)[0]?.amount === (asked.statements[0].negated ? others : holders).length
  )
    return 'right';
  if (saysYes !== saysNo) return saysYes === isYes ? 'right' : 'wrong';
  if (!isMixed)
    return tells(subjects) || (isYes !== isOfAll && told.some((own) => subjects.includes(own))) ? 'right' : 'missing';
  const deciding = isOfAll ? others : holders;
  const pointsAtOne = asked.statements.some(
    (own) =>
      own.condition &&
      deciding.some(
        (device) =>
          own.devices.includes(device) && asked.stateOf(device).conditions[own.condition as Condition] !== own.negated,
      ),
  );
  return pointsAtOne ? 'right' : 'missing';
}

/** The subjects in a bare list of names. */
function namedIn({ plain, layout, subjects }: Asked): Device[] {
  if (/^\W*(?:all|both|every)\b/.test(plain)) return subjects;
  return mentionsIn(tokensOf(plain), layout)
    .map((mention) => ({ ...mention, devices: mention.devices.filter((device) => subjects.includes(device)) }))
    .flatMap(({ devices }) => (devices.length < subjects.length || subjects.length === 1 ? devices : []));
}

export function judgeDescription(asked: Asked): Answer {
  const told = described(asked);
  const words = asked.clauses
    .filter((clause) => clause.act !== 'failed' && !clause.sentence.isQuestion)
    .flatMap((clause) => clause.words);
  const colours = levelsIn(asked.plain, asked.layout)
    .filter(({ kind }) => kind === 'colour')
    .map((value) => isAmong(value, asked.subjects.map(asked.stateOf)));
  if (/\bcolou?r\b/.test(asked.text) && colours.some((truth) => truth !== undefined))
    return colours.includes(true) ? 'right' : 'wrong';
  const isTold = (device: Device): boolean => {
    const { word, items = [] } = asked.stateOf(device);
    const isPlainWord = asked.statements.every(({ condition }) => !condition) && word !== 'on' && word !== 'off';
    const names = [...(isPlainWord ? [word] : []), ...items];
    return (
      told.includes(device) ||
      names.some((name) => wordsOf(name).every((own) => words.some((clause) => clause.startsWith(own))))
    );
  };
  return asked.subjects.some(isTold) ? 'right' : 'missing';
}
