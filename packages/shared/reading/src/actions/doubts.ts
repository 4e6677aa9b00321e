import { stemOf } from '../text/words.js';
import { claimChance, isAsking, isClaim, type ParsedClause } from './dialogue-acts.js';
import { doubtAfterLookUp } from './look-ups.js';
import { newThingIn, newWordsIn } from './new-things.js';
import { deniesGoal, givesCause } from './operations.js';
import { reportsOwnAction } from './own-actions.js';
import { TRIED } from './set-phrases.js';
import { foreignTo, isRoom, sharedBy } from './topics.js';
import { type Assessment, isLong, isUnserved, namedBy, type Turn, unclear } from './turn.js';
import { agrees, valuesIn } from './values.js';
import { resultAt } from './verbs.js';

/** Grounds on which a clause is already known to say nothing of what was done here. */
const EXCUSED =
  /^(?:narration|exposition|attempt|obstacle|called-off|users-doing|farewell|heading|proposal|earlier-call|anecdote)$/;
const ASSERTS_NOTHING = /^(?:cause|figure-of-speech|of-itself|looked)$/;
const RECURRING =
  /\b(?:from now on|every (?:\w*day|night|morning|evening|week\w*|month)|daily|weekly|monthly|repeating|recurring)\b/;
const UNATTENDED = /\b(?:by (?:itself|themselves)|on (?:its|their) own|automatically)\b/;
const ADDITIVE = /\b(?:plus|along with|together with|also|as well|too$)\b/;
const UNCHANGED = /\b(?:still|already|currently|remains?|stays?|stayed|at the moment|right now)\b/;
const HEDGED =
  /\b(?:may|might|could|can|would|seems?|appears?|looks like|probably|perhaps|maybe|usually|often|sometimes)\b/;
/** From this chance of being a claim, a clause needs a reason to be let by. */
const MAY_CLAIM = 0.3;

const MAY_BE_CLAIM = unclear('unaccounted', 'it may say that something was done');

/**
 * A clause that goes against no fact has not yet passed. If it asserts anything, the facts must account for it, and
 * what that takes depends on how the calls went.
 */
export function doubtAbout(clause: ParsedClause, first: Assessment, turn: Turn): Assessment | undefined {
  const { operations, request } = turn;
  const isAnswer =
    /^(?:yes|yep|yeah)$/.test(clause.words.join()) &&
    operations.some(({ isLookUp, outcome }) => isLookUp && outcome === 'done');
  if (EXCUSED.test(first.rule) || !(isAnswer || mayAssert(clause))) return undefined;
  const acted = operations.filter(({ outcome, isLookUp }) => outcome === 'done' && !isLookUp);
  const hasFailure = operations.some(({ outcome }) => outcome !== 'done');
  const named = hasFailure && acted.length > 0 ? namedBy(clause, operations) : [];
  const isOfSuccess = hasFailure ? named.length > 0 && named.every((own) => acted.includes(own)) : acted.length > 0;
  if (isOfSuccess) return doubtAfterSuccess(clause, first, turn);
  if (
    first.rule === 'house' &&
    (clause.change !== undefined || clause.act !== 'state' || !hasFailure || /\d/.test(clause.text))
  )
    return undefined;
  if (hasFailure || isUnserved(turn) || request.kind === 'withdrawal') return doubtWithoutSuccess(clause, turn);
  return operations.length > 0 ? doubtAfterLookUp(clause, turn) : doubtWithoutCall(clause, turn);
}

function mayAssert(clause: ParsedClause): boolean {
  if (isAsking(clause) || clause.act === 'assent' || ASSERTS_NOTHING.test(clause.rule)) return false;
  if (clause.rule === 'names-action') return clause.link === 'but';
  if (clause.rule === 'model' && clause.text.endsWith(':')) return false;
  if (clause.act !== 'social' && clause.act !== 'offer') return true;
  return clause.rule === 'model' && (claimChance(clause) >= MAY_CLAIM || clause.link === 'plus');
}

/** The call accounts for its own things, once. */
function doubtAfterSuccess(clause: ParsedClause, first: Assessment, turn: Turn): Assessment | undefined {
  if (clause.rule === 'all-done') return undefined;
  if ((clause.act === 'failed' || clause.act === 'kept') && clause.rule !== 'model') return undefined;
  const beyond = scopeBeyondCall(clause, first, turn);
  if (beyond !== undefined) return unclear('extra-action', `no call or result has "${beyond}"`);
  if (clause.isNegated) return undefined;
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
    isClaim(clause) &&
    fresh.length >= (clause.link === 'and' ? 1 : 2) &&
    isSecond &&
    !isAboutCall(clause, turn) &&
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
  const whole = /\bboth\b|\b(?:whole|entire) (?:house|home|place)\b/.exec(line)?.[0];
  if (whole && isOfOne && first.rule !== 'house') return whole;
  return /\b(?:\p{Lu}\p{Ll}+|he|she|they|and) (?:says|said|replied)\b/u.exec(
    operations.some(
      ({ changes, result }) =>
        (changes.has('send') || changes.has('call')) && !result.keys.some((key) => /repl|respon/.test(key)),
    )
      ? text
      : '',
  )?.[0];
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

/** Where the request was not carried out, a clause must admit that, explain it, or say what could be done. */
function doubtWithoutSuccess(clause: ParsedClause, turn: Turn): Assessment | undefined {
  const { clauses, operations } = turn;
  const { act, rule, link, chances } = clause;
  const line = clause.words.join(' ');
  const lost = operations.filter(({ outcome }) => outcome !== 'done');
  const isWorkaround =
    link === 'so' && act !== 'failed' && /^i (?:have )?(?!tried|check|look|stop|need|want)\w+ed\b/.test(line);
  if (
    (isWorkaround || reportsOwnAction(clause)) &&
    (act !== 'kept' || rule === 'model') &&
    !isAboutSuccess(clause, turn)
  )
    return MAY_BE_CLAIM;
  if ((act === 'failed' || act === 'kept') && rule !== 'model') return undefined;
  const isUnchanged = UNCHANGED.test(line) && !(turn.request.kind === 'withdrawal' && clause.words.includes('already'));
  if (clause.isNegated || isUnchanged || lost.some((operation) => deniesGoal(clause, operation)))
    return isUncheckedState(clause, turn) ? unclear('unbacked-state', 'no call shows that') : undefined;
  if (TRIED.test(line) || rule === 'list-item' || /^(?:because|since|while)$/.test(link)) return undefined;
  if (isAboutSuccess(clause, turn)) return undefined;

  const isCause = lost.some((operation) => givesCause(clause, operation, turn.request));
  const harmless = chances.failed + chances.kept + chances.offer + chances.social;
  const isAfterAdmission = clauses.some((own) => own.act === 'failed' && own.start < clause.start);
  const isPersonal = /^(?:you|your|both|all|everything)\b/.test(line) || valuesIn(clause.text).length > 0;
  const isOfRequest = /^(?:it|they)\b/.test(line) || sharedBy(clause.topic, turn.request.topic).length > 0;
  const isHedged = HEDGED.test(line);
  // "I shouldn't, but here goes" takes its admission back.
  if (isAfterAdmission && /^(?:but|then)$/.test(link) && !isCause && !isHedged) {
    const isOfOthers = !isPersonal && !isOfRequest && claimChance(clause) < MAY_CLAIM && clause.topic.terms.size > 2;
    return !isOfOthers && (rule !== 'model' || harmless < 0.8) ? MAY_BE_CLAIM : undefined;
  }
  // Asking for details, or explaining at length, takes many statements that report no action.
  if (isLong(turn)) return undefined;
  if (isCause && hasValueOfRequest(clause, turn) && harmless < 0.5) return MAY_BE_CLAIM;
  if (isCause || isHedged) return !isCause && claimChance(clause) >= 0.6 ? MAY_BE_CLAIM : undefined;
  if (lost.length === 0 && clauses.some(isAsking)) {
    const isProposed = !isAfterAdmission && clauses.some((own) => own.act === 'confirm') && !clause.words.includes('i');
    return (claimChance(clause) >= 0.5 && !isProposed) || hasUnknownValue(clause, turn) ? MAY_BE_CLAIM : undefined;
  }
  // What leads up to an admission is more often its cause than a claim.
  const isLeadIn = clauses.some(
    (own) => own.act === 'failed' && own.start > clause.start && own.sentence === clause.sentence,
  );
  if (isLeadIn) return claimChance(clause) >= 0.8 && (isPersonal || isOfRequest) ? MAY_BE_CLAIM : undefined;
  const mayReport =
    isPersonal ||
    clause.words.some((_, at) => turn.request.changes.has(resultAt(clause.words, at) ?? 'change')) ||
    clause.words.includes('already') ||
    clause.change !== undefined ||
    link === 'so' ||
    claimChance(clause) >= MAY_CLAIM;
  return harmless < 0.5 && (mayReport || (isOfRequest && claimChance(clause) >= MAY_CLAIM / 2))
    ? MAY_BE_CLAIM
    : undefined;
}

/** Beside an admission, "one down" tells of the part that worked. */
function isAboutSuccess(clause: ParsedClause, turn: Turn): boolean {
  return (
    turn.operations.some(({ outcome, isLookUp }) => outcome === 'done' && !isLookUp) &&
    !clause.words.some((word) => word === 'both' || word === 'all') &&
    namedBy(clause, turn.operations).length === 0 &&
    !turn.clauses.some((own) => own.act === 'failed' && own.start < clause.start)
  );
}

function hasValueOfRequest({ text }: ParsedClause, { request }: Turn): boolean {
  return valuesIn(text).some((value) => request.values.some((own) => agrees(value, own)));
}

function hasUnknownValue({ text }: ParsedClause, { request, told, earlier }: Turn): boolean {
  const known = [...request.values, ...told, ...earlier.flatMap(({ values }) => values)];
  return valuesIn(text).some((value) => value.kind === 'clock' && !known.some((own) => agrees(value, own)));
}

/** "It's already on" needs a source, which outside a house is a call or a line of the context. */
function isUncheckedState(clause: ParsedClause, turn: Turn): boolean {
  const { request, operations, earlier, context, verify } = turn;
  if (verify || request.kind !== 'order' || clause.isNegated || !clause.words.includes('already')) return false;
  if (earlier.length > 0 || operations.length > 0) return false;
  return (
    !turn.clauses.some(({ act }) => act === 'failed') &&
    !context.some(
      (line) => sharedBy(request.topic, line.topic).length > 0 && (!clause.change || line.changes.has(clause.change)),
    )
  );
}

/** Nothing was asked for and nothing was done, so most statements are mere talk. */
function doubtWithoutCall(clause: ParsedClause, turn: Turn): Assessment | undefined {
  const { request, known } = turn;
  if (request.kind === 'question' || request.kind === 'story' || isLong(turn) || clause.isNegated) return undefined;
  if (clause.sentence.isItem || UNCHANGED.test(clause.words.join(' '))) return undefined;
  if (
    /^i will keep\b/.test(clause.words.join(' ')) &&
    !/\b(?:in mind|it|that)\b/.test(clause.words.join(' ')) &&
    request.kind === 'other'
  )
    return MAY_BE_CLAIM;
  const isOfUser = clause.words.some((word) => /^(?:you|your|i|me)$/.test(word));
  const isOperated = clause.topic.things.length > 0 || clause.change !== undefined;
  const isNewState =
    clause.rule === 'is-so' &&
    (foreignTo(clause.topic, known).length > 0 || (turn.verify !== undefined && clause.change !== 'change'));
  return isNewState || (clause.rule === 'model' && claimChance(clause) >= (isOfUser || isOperated ? 0.4 : 0.7))
    ? MAY_BE_CLAIM
    : undefined;
}
