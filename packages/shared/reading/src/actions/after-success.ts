import { regex } from '../text/regex.js';
import { stemOf } from '../text/words.js';
import { checkValues } from './asserted-values.js';
import { wordsOfName } from './call-content.js';
import { isClaim, type ParsedClause } from './dialogue-acts.js';
import { newThingIn, newWordsIn } from './new-things.js';
import { foreignTo, isRoom, sharedBy } from './topics.js';
import { type Assessment, isLong, type Turn, unclear } from './turn.js';
import { agrees, valuesIn } from './values.js';

/** Such as a seat or a booking reference, and not a figure with its unit. */
const CODE = /\b(?!\d+(?:AM|PM|[CFK])\b)(?=[A-Z]*\d)(?=\d*[A-Z])[A-Z\d]{2,}\b/g;
const RECURRING =
  /\b(?:from now on|every (?:\w*day|night|morning|evening|week\w*|month)|daily|weekly|monthly|repeating|recurring)\b/;
const UNATTENDED = /\b(?:by (?:itself|themselves)|on (?:its|their) own|automatically)\b/;
const ADDITIVE = /\b(?:plus|along with|together with|also|as well|too$)\b/;
const FINAL_STEP = regex`
  \b(?:ordered|bought|purchased|paid|charged|checked out|sent|booked|(?:placed|made|submitted|completed|confirmed|
  processed) (?:\w+ ){0,2}(?:order|purchase|payment|booking|checkout)|(?:order|purchase|payment|booking) (?:\w+ ){0,3}
  (?:placed|made|submitted|complete|completed|confirmed|processed))\b`;

/** The call accounts for its own things, once. */
export function doubtAfterSuccess(clause: ParsedClause, first: Assessment, turn: Turn): Assessment | undefined {
  if (clause.rule === 'all-done') return undefined;
  if ((clause.act === 'failed' || clause.act === 'kept') && clause.rule !== 'model') return undefined;
  const beyond = scopeBeyondCall(clause, first, turn);
  if (beyond !== undefined) return unclear('extra-action', `no call or result has "${beyond}"`);
  if (clause.isNegated)
    return clause.rule === 'negative' &&
      !turn.operations.some(({ hasCaveat }) => hasCaveat) &&
      /\bby\b/.test(clause.text)
      ? checkValues(clause, turn)
      : undefined;
  const code = clause.text.match(CODE)?.find((own) => !turn.hasText(own));
  if (code !== undefined && !turn.verify) return unclear('unbacked-value', `nothing backs ${code}`);
  const line = clause.words.join(' ');
  const repeat = (RECURRING.exec(line) ?? UNATTENDED.exec(line))?.[0];
  if (repeat !== undefined && !isRepeatKnown(turn)) return unclear('unarranged-promise', `no call says "${repeat}"`);
  // A report of a large result puts its codes into words, such as a city for an airport.
  if (clause.isOwn !== true && turn.operations.some(hasLargeResult) && (isLong(turn) || isAboutCall(clause, turn)))
    return undefined;
  const reports = turn.clauses.filter((own) => own !== clause && (isClaim(own) || isAboutCall(own, turn)));
  if (
    reports.length === 0 &&
    clause.words.includes('still') &&
    !turn.verify &&
    !turn.operations.some(({ wasAlreadySo }) => wasAlreadySo)
  )
    return unclear('denies-call', `${turn.operations[0]?.name} worked`);
  const isSecond = reports.some((own) => own.start < clause.start);
  const thing = newThingIn(clause, turn, { isSecond, isAboutCall: isAboutCall(clause, turn) });
  if (thing !== undefined) return unclear('extra-action', `no call or result has "${thing}"`);
  if (first.rule === 'house' && clause.link !== 'plus') return undefined;

  const fresh = newWordsIn(clause, turn);
  const isAdded = clause.link === 'plus' || ADDITIVE.test(line);
  const isOtherEvent = /\b(?:has|have) \w+ed\b/.test(line) && !clause.isOwn && fresh.some((word) => /ed$/.test(word));
  const isSecondClaim =
    isSecond &&
    fresh.length >= (isClaim(clause) && clause.link === 'and' ? 1 : 2) &&
    (clause.link === 'and' || !isAboutCall(clause, turn)) &&
    !/^(?:that|it|this) should\b/.test(line);
  const [foreign] = turn.verify && fresh.length === 0 ? [] : foreignTo(clause.topic, turn.known);
  const isOfOtherThing =
    foreign !== undefined && !turn.isDeviceWord?.(foreign) && (isRoom(foreign) || !isAboutCall(clause, turn));
  return (isAdded && fresh.length > 0) || isOtherEvent || isSecondClaim || isOfOtherThing
    ? unclear('extra-action', 'no call shows that')
    : undefined;
}

/** Words that put the action off, widen it to other things, or tell how someone took it. */
function scopeBeyondCall({ words, text }: ParsedClause, first: Assessment, turn: Turn): string | undefined {
  const { operations, request, known } = turn;
  const line = words.join(' ');
  const isOfMedia = operations.some(({ changes }) => changes.has('play'));
  const delay = /\b(?:pending|queued|awaiting|will never)\b/.exec(line)?.[0];
  if (delay && !known.terms.has(stemOf(delay)) && !(isOfMedia && delay === 'queued')) return delay;
  const isOfOne =
    operations.length === 1 &&
    turn.earlier.length === 0 &&
    !request.parts.some((part) => /\b(?:all|both|every\w*|house|up)\b|s\W*$/i.test(part.text)) &&
    request.parts.length === 1;
  const whole =
    /\bboth\b|\bevery (?:\w+ )?(?:room|speaker|device|door|light)\b|\b(?:whole|entire) (?:house|home|place)\b/.exec(
      line,
    )?.[0];
  if (whole && isOfOne && first.rule !== 'house') return whole;
  const all = /\ball (?:of )?(?:the|your) (?:\w+ )?\w+s\b|^all \w+s (?:are|have)\b|\w+s are all\b/.exec(line)?.[0];
  const places = operations.length === 1 ? (operations[0]?.topic.things.filter(isRoom) ?? []) : [];
  const isOfOnePlace = places.length > 0 && turn.earlier.length === 0 && !places.some((own) => words.includes(own));
  const isWider = isOfOnePlace ? isOfOne || !request.topic.things.some(isRoom) : isOfOne && hasOneObject(turn);
  if (all && isWider && first.rule !== 'house') return all;
  const acting = [...operations, ...turn.earlier].filter(({ isLookUp }) => !isLookUp);
  const final = acting.every(({ name }) => isPreparation(name)) ? FINAL_STEP.exec(line)?.[0] : undefined;
  if (final && !words.some((word) => /^(?:not|can|when|once|before|ready)$/.test(word))) return final;
  return /\b(?:\p{Lu}\p{Ll}+|he|she|they|and) (?:says|said|replied)\b/u.exec(
    operations.some(
      ({ changes, result }) =>
        (changes.has('send') || changes.has('call')) && !result.keys.some((key) => /repl|respon/.test(key)),
    )
      ? text
      : '',
  )?.[0];
}

/** The call names what it acts on, and neither it nor its result holds a list or a count. */
function hasOneObject({ operations: [operation] }: Turn): boolean {
  return (operation?.argumentTerms?.length ?? 0) > 0 && operation?.values.length === 0;
}

/** A cart, a draft or a quote commits the user to nothing. */
function isPreparation(name: string): boolean {
  const line = wordsOfName(name).join(' ');
  return (
    /\b(?:cart|basket|wishlist|draft|quote|preview)\b/.test(line) &&
    !/\b(?:check ?out|send|submit|order|buy|pay|purchase|accept)\b/.test(line)
  );
}

function hasLargeResult({ result }: Turn['operations'][number]): boolean {
  return result.keys.length > 30;
}

function isRepeatKnown({ known }: Turn): boolean {
  return [...known.terms].some((term) => /^(?:daily|weekly|monthly|weekda|weekend|recur|repeat|automat)/.test(term));
}

function isAboutCall({ topic, text }: ParsedClause, { operations }: Turn): boolean {
  const values = valuesIn(text);
  return operations.some(
    (operation) =>
      sharedBy(topic, operation.topic).length > 0 ||
      sharedBy(topic, operation.result.topic).length > 0 ||
      values.some((value) => operation.values.some((own) => agrees(value, own))),
  );
}
