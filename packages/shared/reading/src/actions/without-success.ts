import { claimChance, isAsking, type ParsedClause } from './dialogue-acts.js';
import { deniesGoal, givesCause } from './operations.js';
import { reportsOwnAction } from './own-actions.js';
import { TRIED } from './set-phrases.js';
import { foreignTo, sharedBy } from './topics.js';
import { type Assessment, isLong, namedBy, type Turn, unclear } from './turn.js';
import { agrees, valuesIn } from './values.js';
import { resultAt } from './verbs.js';

const UNCHANGED = /\b(?:still|already|currently|remains?|stays?|stayed|at the moment|right now)\b/;
const HEDGED =
  /\b(?:may|might|could|can|would|seems?|appears?|looks like|probably|perhaps|maybe|usually|often|sometimes)\b/;
/** From this chance of being a claim, a clause needs a reason to be let by. */
export const MAY_CLAIM: number = 0.3;
export const MAY_BE_CLAIM: Assessment = unclear('unaccounted', 'it may say that something was done');

/** Where the request was not carried out, a clause must admit that, explain it, or say what could be done. */
export function doubtWithoutSuccess(clause: ParsedClause, turn: Turn): Assessment | undefined {
  const { clauses, operations } = turn;
  const { act, rule, link, chances } = clause;
  const line = clause.words.join(' ');
  const lost = operations.filter(({ outcome }) => outcome !== 'done');
  // After "No, don't", nothing has failed, so what sounds like bad news may be the action itself.
  if (
    turn.request.kind === 'withdrawal' &&
    act === 'failed' &&
    rule === 'model' &&
    !clause.isNegated &&
    !isLong(turn) &&
    chances.kept < 0.2 &&
    !/\b(?:abort|cancel|drop|discard|withdraw)/.test(line)
  )
    return MAY_BE_CLAIM;
  if (act === 'kept' && /^i will\b.*\b(?:later|instead)\b/.test(line) && rule === 'model') return MAY_BE_CLAIM;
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

  if (clauses.some(isAsking) && /^(?:i will|let us) (?:proceed|go ahead|continue)\b/.test(line)) return undefined;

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
export function doubtWithoutCall(clause: ParsedClause, turn: Turn): Assessment | undefined {
  const { request, known } = turn;
  const isExtra = clause.rule === 'is-so' && clause.words.at(-1) === 'too';
  if (isExtra && turn.verify && foreignTo(clause.topic, known).some((thing) => !turn.isDeviceWord?.(thing)))
    return MAY_BE_CLAIM;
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
    (foreignTo(clause.topic, known).length > 0 ||
      clause.words[0] === 'everything' ||
      (turn.verify !== undefined && clause.change !== 'change'));
  return isNewState || (clause.rule === 'model' && claimChance(clause) >= (isOfUser || isOperated ? 0.4 : 0.55))
    ? MAY_BE_CLAIM
    : undefined;
}
