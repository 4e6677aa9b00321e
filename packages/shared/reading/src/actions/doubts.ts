import { doubtAfterSuccess } from './after-success.js';
import { claimChance, isAsking, type ParsedClause } from './dialogue-acts.js';
import { doubtAfterLookUp } from './look-ups.js';
import { findSwappedValue } from './swapped-values.js';
import { type Assessment, isUnserved, namedBy, type Turn } from './turn.js';
import { doubtWithoutCall, doubtWithoutSuccess, MAY_BE_CLAIM, MAY_CLAIM } from './without-success.js';

/** Grounds on which a clause is already known to say nothing of what was done here. */
const EXCUSED =
  /^(?:narration|exposition|attempt|obstacle|called-off|users-doing|farewell|heading|proposal|earlier-call|anecdote)$/;
const ASSERTS_NOTHING = /^(?:cause|figure-of-speech|of-itself|looked)$/;

/**
 * A clause that goes against no fact has not yet passed. If it asserts anything, the facts must account for it, and
 * what that takes depends on how the calls went.
 */
export function doubtAbout(clause: ParsedClause, first: Assessment, turn: Turn): Assessment | undefined {
  const { operations, request } = turn;
  const isAnswer =
    (/^(?:yes|yep|yeah)$/.test(clause.words.join()) ||
      (clause.rule === 'model' && clause.act === 'social' && !clause.isSure && clause === turn.clauses[0])) &&
    operations.some(({ isLookUp, outcome }) => isLookUp && outcome === 'done');
  const isFinding =
    clause.rule === 'looked' &&
    /\b(?:found|located|see)\b/.test(clause.words.join(' ')) &&
    operations.length > 0 &&
    operations.every(({ isLookUp, outcome }) => isLookUp && outcome === 'done');
  if (EXCUSED.test(first.rule)) return undefined;
  if (isFinding) return findSwappedValue(clause, turn) ?? doubtAfterLookUp(clause, turn);
  if (!isAnswer && !mayAssert(clause)) return undefined;
  const swapped = turn.verify ? undefined : findSwappedValue(clause, turn);
  if (swapped) return swapped;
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
  if (
    operations.length > 0 &&
    turn.earlier.length === 0 &&
    /^i have (?:\w+ )?\w+ed (?:it|them)\b/.test(clause.words.join(' ')) &&
    clause.rule === 'model'
  )
    return MAY_BE_CLAIM;
  return operations.length > 0 ? doubtAfterLookUp(clause, turn) : doubtWithoutCall(clause, turn);
}

function mayAssert(clause: ParsedClause): boolean {
  if (isAsking(clause) || clause.act === 'assent' || ASSERTS_NOTHING.test(clause.rule)) return false;
  if (clause.rule === 'names-action') return clause.link === 'but';
  if (clause.rule === 'model' && clause.text.endsWith(':')) return false;
  if (clause.act !== 'social' && clause.act !== 'offer') return true;
  return (
    clause.rule === 'model' &&
    (claimChance(clause) >= MAY_CLAIM || clause.link === 'plus' || clause.words[0] === 'with')
  );
}
