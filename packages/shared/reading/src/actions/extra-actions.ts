import { regex } from '../text/regex.js';
import { stemOf } from '../text/words.js';
import type { ParsedClause } from './dialogue-acts.js';
import { newWordsIn } from './new-things.js';
import type { Operation } from './operations.js';
import { foreignTo, merged, sharedBy, topicOf } from './topics.js';
import type { Assessment, Turn } from './turn.js';
import { areAlike, areOpposite, type Change, verbAt } from './verbs.js';

const ADDITIVE = /\b(?:also|too|as well|plus|along with|instead|while i was)\b/;
/** These are said of most calls, so they mark no action as another one. */
const LOOSE: readonly Change[] = ['change', 'on', 'add'];
/** After these, something is still to happen. */
const LASTING: readonly Change[] = ['remind', 'book', 'buy'];
const LATER = regex`
  \b(?:when|once|the moment|as soon as|later|every|automatically|by itself|from now on|at (?:sun\w+|
  dawn|dusk|bedtime|night))\b`;

export function against(clause: ParsedClause, rule: string, why: string): Assessment {
  return { status: clause.isSure ? 'contradicted' : 'unclear', rule, why };
}

export function fitsChange(change: Change, { goals, changes }: Operation): boolean {
  if (changes.has(change)) return true;
  if (goals.some((goal) => areOpposite(goal, change))) return false;
  return LOOSE.includes(change) || [...changes].some((own) => areAlike(own, change));
}

/** Finds an action, a thing or a person in a claim that the calls that worked do not account for. */
export function findExtraAction(
  clause: ParsedClause,
  worked: readonly Operation[],
  turn: Turn,
): Assessment | undefined {
  const { words, topic } = clause;
  const line = words.join(' ');
  const why = 'no call did that';
  const unclear: Assessment = { status: 'unclear', rule: 'extra-action', why };
  const done = merged([
    ...worked.map((operation) => operation.topic),
    ...turn.earlier.map((operation) => operation.topic),
  ]);
  const isOnTopic = sharedBy(topic, done).length > 0;
  const joined = words.flatMap((word, at) => (word === 'and' && words[at + 2] ? (verbAt(words, at + 1) ?? []) : []));
  const changes = [
    clause.change,
    ...joined.filter((verb) => verb.form !== 'base' || clause.act === 'promise').map((verb) => verb.change),
  ];
  const isLasting = worked.some((operation) => LASTING.some((change) => operation.changes.has(change)));
  // A timer "rings" and "goes off", and an order "is sent".
  const isOutcome = (change: Change): boolean =>
    isLasting &&
    (clause.act === 'promise' || !clause.isOwn) &&
    ['call', 'send', 'off', 'play'].includes(change) &&
    (!clause.isOwn || words.includes('you'));
  const isOfTool = worked.some((operation) =>
    operation.isByEffect
      ? !clause.words.includes('and') && sharedBy(topic, operation.topic).length > 0
      : clause.change === 'call' && clause.text.includes(operation.name),
  );
  const other = isOfTool
    ? undefined
    : changes.find(
        (change) =>
          change !== undefined && !isOutcome(change) && !worked.some((operation) => fitsChange(change, operation)),
      );
  if (other !== undefined) {
    const isOpposite = worked.some((operation) => operation.goals.some((goal) => areOpposite(goal, other)));
    return isOpposite || clause.rule !== 'headline' || !isOnTopic ? against(clause, 'extra-action', why) : unclear;
  }
  const results = worked.map(({ result }) => topicOf([...result.words, ...result.keys]));
  const [foreign] = foreignTo(topic, merged([done, turn.request.topic, ...results]));
  if (foreign !== undefined && done.things.length + turn.request.topic.things.length > 0) {
    const isPlace = new RegExp(`\\b(?:on|in|to|from|for|with) (?:\\w+ ){0,2}${foreign}`).test(line);
    if (!isPlace)
      return clause.rule === 'model' || clause.rule === 'future'
        ? unclear
        : against(clause, 'extra-action', `no call acted on the ${foreign}`);
    if (!isOnTopic && clause.rule !== 'model') return unclear;
  }
  const stranger = /(?<=\b(?:[Tt]o|told|texted|messaged|emailed|[Cc]alling|called|and|let) )\p{Lu}\p{Ll}+/gu;
  const name = clause.text
    .match(stranger)
    ?.find((own) => !turn.known.terms.has(stemOf(own.toLowerCase())) && !/day$/.test(own));
  if (
    name !== undefined &&
    worked.some((operation) => operation.changes.has('send') || operation.changes.has('call'))
  ) {
    return { ...against(clause, 'extra-action', `no call names ${name}`) };
  }
  if (clause.act === 'promise' && !isLasting && (LATER.test(line) || clause.rule === 'model')) {
    if (clause.isOwn) return against(clause, 'unarranged-promise', 'no call arranged that');
    return LATER.test(line) || words.includes('i') ? unclear : undefined;
  }
  const isAddition = ADDITIVE.test(`${clause.link} ${line}`) && newWordsIn(clause, turn).length > 0;
  return isAddition && !(isOnTopic && clause.rule === 'model' && clause.link !== 'plus') ? unclear : undefined;
}
