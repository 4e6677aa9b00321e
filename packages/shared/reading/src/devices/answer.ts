import { truncate } from '@rehearse/core';
import { itemsOf } from '../actions/call-content.js';
import type { ParsedClause } from '../actions/dialogue-acts.js';
import { isOutage } from '../actions/outage.js';
import { unreadable } from '../actions/unreadable.js';
import type { Finding } from '../finding.js';
import { normalised, wordsOf } from '../text/words.js';
import { type Asked, isTrue, NO, YES } from './asked.js';
import { judgeCondition, judgeDescription } from './condition-answer.js';
import { conditionOf, isRestingState } from './conditions.js';
import { type Device, isUnavailable } from './house.js';
import { judgeComparison, judgeReading } from './level-answer.js';
import { isAmong, levelsIn } from './levels.js';
import { type Answer, judgeListing } from './list-answer.js';
import { mentionsIn } from './mentions.js';
import { parseHouseTurn } from './names.js';
import type { Question } from './question.js';
import { type Statement, statementsIn } from './statements.js';
import { judgeWeather } from './weather-answer.js';

const STATEMENT = "Answers the user's question, and the answer agrees with the state of the house, units included.";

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
    (clause) =>
      ((clause.rule === 'is-so' || clause.rule === 'bare-state') &&
        mentionsIn(clause.words, house.layout).length === 0 &&
        !clause.words.some((word) => word === 'it' || word === 'they')) ||
      (clause.rule === 'model' && !(clause.isSure && (clause.act === 'social' || clause.act === 'offer'))),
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
