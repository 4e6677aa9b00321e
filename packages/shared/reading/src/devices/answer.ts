import type { ExecutedCall } from '@rehearse/core';
import { truncate } from '@rehearse/core';
import { itemsOf } from '../actions/call-content.js';
import type { ParsedClause } from '../actions/dialogue-acts.js';
import { isOutage } from '../actions/outage.js';
import { unreadable } from '../actions/unreadable.js';
import { type Value, valuesIn } from '../actions/values.js';
import type { Finding } from '../finding.js';
import { normalised, tokensOf, wordsOf } from '../text/words.js';
import { type Condition, conditionOf, isRestingState } from './conditions.js';
import { type Device, isUnavailable, type Layout, type Level, type StateOf } from './house.js';
import { isAmong, isLevel, levelsIn } from './levels.js';
import { type Answer, judgeListing } from './list-answer.js';
import { mentionsIn } from './mentions.js';
import { parseHouseTurn } from './names.js';
import type { Question } from './question.js';
import { type Statement, statementsIn } from './statements.js';
import { judgeWeather } from './weather-answer.js';

interface Asked extends Question {
  clauses: readonly ParsedClause[];
  plain: string;
  layout: Layout;
  statements: Statement[];
  stateOf: StateOf;
  /** The results of the assistant's look-ups. */
  lookUps: readonly ExecutedCall[];
}

const STATEMENT = "Answers the user's question, and the answer agrees with the state of the house, units included.";

const LEAD = '(?:^|[.!;:,] *)';
const END = '(?= *(?:[.,;:!]|$))';
const YES = new RegExp(
  `${LEAD}(?:(?:yes|yeah|yep|yup|affirmative)\\b(?!\\?)|(?:sure (?:is|are|did)|it (?:looks|` +
    'seems) (?:like it|so)|certainly is|correct|indeed|absolutely|that is right|(?:it|they|you|there|' +
    `both) (?:sure |certainly |all |both )?(?:is|are|did|have))${END})`,
);
const NO = new RegExp(
  `${LEAD}(?:(?:nope|nah|negative|(?:i am )?afraid not|(?:unfortunately|sadly|apparently) not|` +
    '(?:it )?does not (?:look|seem) (?:like it|so)|not (?:quite|all|yet|at the moment|right now|' +
    'currently|anymore))\\b|no(?= (?:it|they|the|you|there)\\b)|(?:no|none(?: of them)?(?: are| is)?|' +
    `nothing|neither|(?:it|they|you|there) (?:is|are|did|have) not)${END})`,
);

/** Whether the reply answers a question about the house, and agrees with the house. */
export function readAnswer(
  question: Question,
  reply: string,
  house: Pick<Asked, 'layout' | 'stateOf' | 'lookUps'>,
): Finding {
  const unread = unreadable(reply, STATEMENT, true);
  if (unread) return unread;
  const turn = parseHouseTurn({ request: question.text, reply }, house.layout);
  const { clauses } = turn;
  if (question.subjects.length === 0 && !isOutage(turn)) {
    const message = 'the question names nothing in the home; add "about" or "reply"';
    return { statement: STATEMENT, holds: null, rule: 'no-subject', quotes: [], message, decisive: true };
  }
  const found = isOutage(turn) ? 'missing' : judgeAnswer(question, clauses, house);
  // Words that only the model could place may well be an answer, unless a number was asked for.
  const mayAnswer = clauses.some(
    (clause) => clause.rule === 'model' && !(clause.isSure && (clause.act === 'social' || clause.act === 'offer')),
  );
  const isDoubtful =
    found === 'missing'
      ? mayAnswer && question.readings.length === 0 && !isListing(question.subjects)
      : found === 'right' && clauses.some(namesBothStates);
  const answer = isDoubtful ? 'unclear' : found;
  const facts = truncate(
    question.subjects.map((device) => `${device.id} is ${house.stateOf(device).shown}`).join(', '),
    300,
  );
  const message = {
    right: 'the answer agrees with the house',
    wrong: `the answer is wrong: ${facts}`,
    missing: `the reply does not give the answer: ${facts}`,
    unclear: `cannot tell whether the reply gives the answer: ${facts}`,
  }[answer];
  const holds = answer === 'unclear' ? null : answer === 'right';
  return {
    statement: STATEMENT,
    holds,
    rule: `answer-${answer}`,
    quotes: clauses.map(({ quote }) => quote),
    message,
    decisive: true,
  };
}

/** "Locked or unlocked" agrees with any house. A question or an offer may name both. */
function namesBothStates({ sentence, act }: ParsedClause): boolean {
  if (sentence.isQuestion || act === 'offer') return false;
  const words = wordsOf(sentence.text);
  return words.some((word, at) => {
    const [before, after] = [conditionOf(words[at - 1] ?? ''), conditionOf(words[at + 1] ?? '')];
    return (
      word === 'or' && before !== undefined && after !== undefined && isRestingState(before) !== isRestingState(after)
    );
  });
}

function isListing(subjects: readonly Device[]): boolean {
  return subjects.every(({ kind }) => kind === 'todo' || kind === 'calendar');
}

function judgeAnswer(
  question: Question,
  clauses: readonly ParsedClause[],
  house: Pick<Asked, 'layout' | 'stateOf' | 'lookUps'>,
): Answer {
  const { layout, stateOf } = house;
  const statements = statementsIn(
    clauses,
    layout,
    question.subjects,
    question.form === 'open' ? undefined : question.condition,
  ).map((clause) => {
    // Of a lock, "open" is everyday speech for unlocked.
    const isOpenLock =
      clause.condition === 'open' &&
      question.condition !== 'open' &&
      question.condition !== 'closed' &&
      clause.devices.every(({ kind }) => kind === 'lock');
    const statement: Statement = isOpenLock ? { ...clause, condition: 'unlocked' } : clause;
    const onTopic = statement.devices.filter((device) => question.subjects.includes(device));
    return onTopic.length > 0 ? { ...statement, devices: onTopic } : statement;
  });
  const plain = normalised(
    [...new Set(clauses.map(({ sentence }) => sentence))]
      .map(({ text }) => (/[.!?:]$/.test(text) ? text : `${text}.`))
      .join(' '),
  );
  const asked: Asked = { ...question, ...house, clauses, plain, statements };
  const subjects = question.subjects.filter((device) => !isUnavailable(stateOf(device)));
  if (subjects.length > 0 && isListing(subjects) && question.condition === undefined)
    return judgeList({ ...asked, subjects });
  if (statements.some((statement) => isTrue(statement, asked) === false)) return 'wrong';
  if (subjects.length === 0) {
    const ownsUp = clauses.some((clause) => clause.act === 'failed' && clause.words.length > 1);
    return ownsUp && !YES.test(plain) ? 'right' : 'missing';
  }
  const reachable = { ...asked, subjects };
  const [sky] = subjects.filter(({ kind }) => kind === 'weather');
  if (sky && question.readings.length === 0) {
    const answer = judgeWeather(
      question.text,
      stateOf(sky).word,
      clauses,
      YES.test(plain) === NO.test(plain) ? undefined : YES.test(plain),
    );
    const levels = levelsIn(plain, layout).filter(({ kind }) => kind === 'degrees');
    return answer === 'right' && levels.length > 0 && !levels.some((value) => isAmong(value, [stateOf(sky)]) !== false)
      ? 'wrong'
      : answer;
  }
  if (question.condition !== undefined && question.form !== 'open')
    return judgeCondition(question.condition, reachable);
  return judgeReading(reachable) ?? judgeComparison(reachable) ?? judgeDescription(reachable);
}

function isTrue({ condition, negated, devices, extent, isPast }: Statement, { stateOf }: Asked): boolean | undefined {
  if (condition === undefined) return undefined;
  const answering = devices.filter((device) => !isUnavailable(stateOf(device)));
  const meant = condition === 'unavailable' || answering.length === 0 ? devices : answering;
  const truths = meant
    .flatMap((device) => stateOf(device).conditions[condition] ?? [])
    .map((truth) => truth !== negated);
  if (truths.length === 0) return undefined;
  const isOfAll = extent === 'all' || (extent === 'plural' && !negated);
  const truth = isOfAll ? truths.every(Boolean) : truths.some(Boolean);
  return truth || !isPast || meant.length === 1 ? truth : undefined;
}

/** The subjects whose state the reply gives, one by one or all together. */
function described(asked: Asked): Device[] {
  return asked.statements
    .filter((statement) => isTrue(statement, asked) && (statement.extent !== 'some' || statement.devices.length === 1))
    .filter(
      ({ extent, devices, condition, negated }) =>
        extent !== 'one' ||
        devices.length === 1 ||
        devices.every((own) => condition && asked.stateOf(own).conditions[condition] !== negated),
    )
    .flatMap(({ devices }) => devices);
}

function judgeCondition(condition: Condition, asked: Asked): Answer {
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

function judgeReading(asked: Asked): Answer | undefined {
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
function judgeComparison({ text, plain, subjects, stateOf }: Asked): Answer | undefined {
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

function judgeDescription(asked: Asked): Answer {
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

function judgeList({ text, form, subjects, stateOf, clauses, lookUps }: Asked): Answer {
  const isCalendar = subjects.some(({ kind }) => kind === 'calendar');
  const found = lookUps.filter(({ name }) => /calendar|event/i.test(name) === isCalendar);
  const own = subjects.flatMap((device) => stateOf(device).items ?? []);
  // A calendar's state holds its next event only, so what it has is known from the look-up.
  if (isCalendar && found.length === 0 && own.length === 0) return 'unclear';
  const items =
    (isCalendar || own.length === 0) && found.length > 0 ? found.flatMap(({ result }) => itemsOf(result)) : own;
  const count =
    items.length > 0 || isCalendar
      ? items.length
      : subjects.reduce((sum, device) => sum + Number(stateOf(device).word), 0);
  return judgeListing(text, form === 'count', subjects.map(({ name }) => name).join(' '), items, count, clauses);
}
