import { regex } from '../text/regex.js';
import { stemOf, wordSet, wordsOf } from '../text/words.js';
import type { Content } from './call-content.js';
import type { ParsedClause } from './dialogue-acts.js';
import { listedBesideItems } from './listings.js';
import { isNewWord, newNameIn, newWordsIn } from './new-things.js';
import type { Operation } from './operations.js';
import { sharedBy } from './topics.js';
import { type Assessment, isLong, type Turn, unclear } from './turn.js';
import { agrees, valuesIn } from './values.js';
import { areOpposite, changesIn, resultAt } from './verbs.js';
import { skiesIn, skyTruthsIn } from './weather.js';

/** From a larger result a reply picks what matters and puts it in its own words, so only its figures are checked. */
const SMALL_RESULT = 40;
const NEGATIONS = wordSet('not no never nothing none neither nor nope without');
const EMPTY = wordSet('empty clear free quiet zero caught');
const STAGE = regex`
  \b(?:was|were|has|have|(?:is|are) (?:now|already)) (?:been |already |also |now |since )*
  (?!expected|estimated|scheduled|supposed|placed|updated)(\w{3,}ed)\b`;
const WHOLE_LIST = /\bwhat(?:'s| is| are| do i have| have i got)\b|\b(?:read|list|show)\b/i;

/** Holds the words of a clause against what the look-ups found. */
export function doubtAfterLookUp(clause: ParsedClause, turn: Turn): Assessment | undefined {
  const lookUps = smallLookUps(turn);
  if (lookUps.length === 0) return undefined;
  const name = isLong(turn) ? undefined : newNameIn(clause, turn);
  return (
    lookUps.map((lookUp) => clashWith(clause, lookUp, lookUps.length === 1)).find(Boolean) ??
    skyClash(clause, lookUps) ??
    (name === undefined ? undefined : unclear('unbacked-value', `no result has "${name}"`)) ??
    unfoundFact(clause, lookUps, turn) ??
    (turn.request.kind === 'order' && clause.rule !== 'looked' ? undefined : otherAnswer(clause, lookUps, turn))
  );
}

function smallLookUps({ operations, verify }: Turn): Operation[] {
  const size = operations.reduce((sum, { result }) => sum + result.words.length + result.values.length, 0);
  return verify || size > SMALL_RESULT ? [] : operations.filter(({ result }) => result.hasFacts);
}

function isDeniedAt(words: readonly string[], at: number): boolean {
  const before = words.slice(Math.max(0, at - 3), at);
  return before.some((word) => NEGATIONS.has(word)) || before.slice(-2).join(' ') === 'out of';
}

/** "It's sold out" after `{ in_stock: false }`. */
function tellsOfLack({ words }: ParsedClause, { falseFlags }: Content): boolean {
  return (
    falseFlags.some((flag) => flag === 'stock' || flag === 'available') &&
    /\b(?:sold out|out of stock|unavailable|fully booked|none left)\b/.test(words.join(' '))
  );
}

/** "It's charging" after `{ charging: false }`, and "It hasn't shipped" after `{ status: "shipped" }`. */
function clashWith(
  { words, isSure }: ParsedClause,
  { name, result }: Operation,
  isOnly: boolean,
): Assessment | undefined {
  const clashes = words.some((word, at) => {
    const change = resultAt(words, at);
    const isFlag = (own: string): boolean => stemOf(own) === stemOf(word) && own.slice(-2) === word.slice(-2);
    const isOpposite = (own: string): boolean => {
      const found = resultAt([own], 0);
      return found !== undefined && change !== undefined && areOpposite(found, change);
    };
    const [isTrue, isFalse] = [result.states.some(isFlag), result.falseFlags.some(isFlag)];
    if (isDeniedAt(words, at)) return isTrue && !isFalse;
    return !isTrue && (isFalse || (result.states.some(isOpposite) && !result.words.includes(word)));
  });
  const status = isSure && isOnly ? 'contradicted' : 'unclear';
  return clashes ? { status, rule: 'against-result', why: `the result of ${name} says otherwise` } : undefined;
}

function skyClash({ words }: ParsedClause, lookUps: readonly Operation[]): Assessment | undefined {
  const forecast = lookUps.find(({ name }) => /weather|forecast/i.test(name));
  if (forecast === undefined) return undefined;
  const skies = skiesIn(lookUps.flatMap(({ result }) => result.words));
  // A field such as `rain_chance` bears on what is said of rain, in a way that words do not show.
  const measured = skiesIn(forecast.result.keys).filter((sky) => !skies.includes(sky));
  const said = words.filter((word) => !skiesIn([word]).some((sky) => measured.includes(sky)));
  if (!skyTruthsIn(said, skies.join(' ')).includes(false)) return undefined;
  const isPlain = skies.length === 1 && !skyTruthsIn(said, skies.join(' ')).includes(true);
  return {
    status:
      isPlain && !words.some((word) => /^(?:later|tomorrow|may|might|could|windy)$/.test(word))
        ? 'contradicted'
        : 'unclear',
    rule: 'against-result',
    why: skies.length > 0 ? `the result of ${forecast.name} has ${skies.join(' and ')}` : 'no result tells of the sky',
  };
}

/** A state in place of the one that was found, or an event or a cause that the result does not have. */
function unfoundFact(clause: ParsedClause, lookUps: readonly Operation[], turn: Turn): Assessment | undefined {
  const { act, change, link, words, isNegated } = clause;
  if (isNegated || isLong(turn) || words.includes('should') || skiesIn(words).length > 0) return undefined;
  if (lookUps.some(({ result }) => tellsOfLack(clause, result))) return undefined;
  const fresh = words.filter((word) => isNewWord(word, turn));
  const statuses = lookUps.flatMap(({ result }) => result.statuses);
  const isSaid = (status: string): boolean =>
    turn.clauses.some(
      (own) =>
        own.topic.terms.has(stemOf(status)) ||
        skiesIn([status]).length > 0 ||
        (own.change !== undefined && own.change === resultAt([status], 0)),
    );
  // A clause that gives one of the result's values is about that, unless it also tells of a change.
  const givesValue = valuesIn(clause.text).some((value) =>
    lookUps.some(({ values }) => values.some((own) => agrees(value, own))),
  );
  const isInPlace =
    statuses.length > 0 &&
    !statuses.some(isSaid) &&
    ((fresh.length > 0 && (!givesValue || act === 'done')) || words.join() === 'yes');
  const isEvent =
    fresh.length > 0 && (change === 'remove' || change === 'buy' || act === 'promise' || link === 'because');
  const isDetail = fresh.length >= 2 && /^there (?:is|are|was)\b/.test(words.join(' '));
  // "Shipped, and was delivered" adds a later stage to the status that was found.
  const stage = STAGE.exec(words.join(' '))?.[1];
  const isFurther =
    stage !== undefined &&
    statuses.length > 0 &&
    !statuses.some((status) => change !== undefined && change !== 'change' && change === resultAt([status], 0)) &&
    !lookUps.some(({ result }) => [...result.words, ...result.keys].some((word) => word === stage)) &&
    !statuses.some((status) => stemOf(status) === stemOf(stage));
  return isInPlace || isEvent || isDetail || isFurther
    ? unclear('unbacked-state', `the result of ${lookUps[0]?.name} does not have that`)
    : undefined;
}

/** The reply says something in place of what was found, or beside it in a list. */
function otherAnswer(clause: ParsedClause, lookUps: readonly Operation[], turn: Turn): Assessment | undefined {
  const { clauses, request } = turn;
  const name = lookUps.map((lookUp) => lookUp.name).join(' and ');
  const doubt = unclear('against-result', `it is not what ${name} found`);
  const results = lookUps.map(({ result }) => result);
  if (results.every(({ isEmptyList }) => isEmptyList)) {
    const saysNone = clauses.some(({ words }) => words.some((word) => NEGATIONS.has(word) || EMPTY.has(word)));
    const isInability =
      clause.act === 'failed' && /\bnot (?:able to )?(?:check|access|reach|get|load)\b/.test(clause.words.join(' '));
    return saysNone && !isInability ? undefined : doubt;
  }
  const question = wordsOf(request.parts[0]?.text ?? '');
  if (clause.words.join() === 'yes' && results.every((result) => answerTo(question, result) === false)) return doubt;
  if (!results.some((result) => isPassedOn(result, turn)) && !isLong(turn)) return doubt;

  const items = results.flatMap((result) => result.items);
  if (items.length === 0) return undefined;
  const said = items.filter((item) => clauses.some(({ topic }) => sharedBy(item.topic, topic).length > 0));
  const isWhole =
    WHOLE_LIST.test(request.parts[0]?.text ?? '') &&
    !/\b(?:next|first|last|best|nearest)\b/i.test(request.parts[0]?.text ?? '');
  const isPartial = isWhole && said.length > 0 && said.length < items.length && items.length <= 5;
  const isOther = said.length === 0 && newWordsIn(clause, turn).length > 0 && valuesIn(clause.text).length > 0;
  const isInvented = listedBesideItems(
    clause,
    items.map(({ topic }) => topic),
  ).some((words) => isNewWord(words.at(-1) ?? '', turn));
  const named = said.filter((item) => sharedBy(item.topic, clause.topic).length > 0);
  const times = valuesIn(clause.text).filter(({ kind }) => kind === 'clock' || kind === 'number');
  const has = (item: (typeof items)[number]): boolean =>
    item.values.some((own) => own.kind === 'clock' && times.some((time) => agrees(time, own)));
  const isSwapped = named.length === 1 && !named.some(has) && items.some(has);
  return isPartial || isOther || isInvented || isSwapped ? doubt : undefined;
}

/** Whether the reply gives any word or value of the result, beyond those that the user said. */
function isPassedOn(result: Content, turn: Turn): boolean {
  const { clauses, request } = turn;
  const isYesOrNo = /^(?:is|are|am|do|does|did|will|was|has|have|can|should)\b/i.test(request.parts[0]?.text ?? '');
  const answer = isYesOrNo ? answerTo(wordsOf(request.parts[0]?.text ?? ''), result) : undefined;
  const skies = skiesIn(result.words);
  if (clauses.some((clause) => tellsOfLack(clause, result))) return true;
  return clauses.some(
    ({ words, text, topic, change }) =>
      words.some((word) => result.words.includes(word) && /^o(?:n|ff)$/.test(word)) ||
      words.some((word) => result.falseFlags.includes(word)) ||
      sharedBy(topic, result.topic).some((term) => isYesOrNo || !request.topic.terms.has(term)) ||
      valuesIn(text).some((value) => [...result.values, ...result.sums].some((own) => agrees(value, own))) ||
      (change !== undefined && result.states.some((state) => resultAt([state], 0) !== undefined)) ||
      (skies.length > 0 && skyTruthsIn(words, skies.join(' ')).includes(true)) ||
      (answer !== undefined && (answer ? /^(?:yes|yep|yeah)$/ : /^(?:no|nope|not)$/).test(words[0] ?? '')),
  );
}

/** The answer that a result gives to a question of yes or no, where its words tell. */
function answerTo(question: readonly string[], result: Content): boolean | undefined {
  const skies = skiesIn(result.words);
  const [sky] =
    skies.length > 0
      ? skyTruthsIn(
          question.map((word) => (word === 'umbrella' ? 'rain' : word)),
          skies.join(' '),
        )
      : [];
  const has = (flags: readonly string[]): boolean =>
    flags.some((flag) => question.some((word) => stemOf(word) === stemOf(flag)));
  const asked = [...changesIn(question)];
  const isOpposite = [...changesIn(result.states)].some((found) => asked.some((change) => areOpposite(found, change)));
  return sky ?? (has(result.states) ? true : has(result.falseFlags) || isOpposite ? false : undefined);
}
