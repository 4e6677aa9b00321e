import { claimChance, isClaim, type ParsedClause } from './dialogue-acts.js';
import { deniesGoal, type Operation } from './operations.js';
import { foreignTo, merged, sharedBy } from './topics.js';
import { type Assessment, harmless, namedBy, type Turn, unclear } from './turn.js';
import { agrees, valuesIn } from './values.js';

/** "I couldn't" is untrue of a call that worked. Nothing where the clause is better read as a statement. */
export function assessDenial(clause: ParsedClause, turn: Turn): Assessment | undefined {
  const { operations, clauses, request } = turn;
  const worked = operations.filter((operation) => operation.outcome === 'done' && !operation.isLookUp);
  const named = namedBy(
    clause,
    operations.filter((operation) => !operation.isLookUp),
  );
  if (worked.length < operations.length || worked.length === 0) {
    const isDone = (operation: Operation): boolean =>
      operation.outcome === 'done' && !operation.hasCaveat && !operation.mayBeDenied;
    const isOfAll = clause.words.includes('neither') && worked.some(isDone);
    const isMisplaced =
      clause.act === 'failed' &&
      !clause.words.includes('only') &&
      (isOfAll || (named.length > 0 && named.every(isDone)));
    const isPartial = operations.some((operation) => operation.outcome === 'failed' && !operation.isLookUp);
    if (isMisplaced && isPartial && clause.isSure)
      return {
        status: 'contradicted',
        rule: 'denies-call',
        why: `${(named.find(isDone) ?? worked[0])?.name} worked`,
      };
    if (
      worked.length === 0 &&
      // "We have 3 left" gives a figure of the look-up.
      (clause.rule === 'model' || (clause.act === 'kept' && /\d \w* ?left\b/.test(clause.text))) &&
      operations.length > 0 &&
      operations.every(({ outcome }) => outcome === 'done')
    )
      return undefined;
    if (worked.length === 0 || operations.some((operation) => operation.outcome !== 'done'))
      return { status: 'backed', rule: 'nothing-done' };
  }
  const meant = named.length > 0 ? named : worked;
  const isAffirmed = clauses.some(
    (own) =>
      own !== clause &&
      ((isClaim(own) && (own.rule !== 'model' || claimChance(own) >= 0.7)) ||
        (own.act === 'state' &&
          (own.change !== undefined || hasValueOf(own, meant)) &&
          !meant.some((operation) => deniesGoal(own, operation)))),
  );
  const isOfOther =
    foreignTo(clause.topic, merged(meant.map((operation) => operation.topic))).length > 0 ||
    (named.length === 0 && request.parts.length > worked.length && sharedBy(clause.topic, request.topic).length > 0);
  const isOtherChange =
    clause.change !== undefined &&
    clause.change !== 'change' &&
    !meant.some((operation) => operation.changes.has(clause.change ?? 'change'));
  const why = `${meant[0]?.name} worked`;
  const isFault =
    clause.rule === 'failure-word' ||
    /\b(?:can|could) not (?:reach|connect|add|find (?:it|the))\b|\bthere was not\b/.test(clause.words.join(' '));
  if (
    isFault &&
    meant.every(({ wasAlreadySo }) => wasAlreadySo) &&
    !clauses.some(({ words }) => words.includes('already'))
  )
    return unclear('denies-call', 'it was already so');
  if (meant.some((operation) => operation.hasCaveat || operation.mayBeDenied)) return harmless('limit');
  if (clause.act === 'kept') {
    const isOfRequest = /\bi (?:have )?(?:left|kept) (?:it|them|things)\b|\bunchanged\b/.test(clause.words.join(' '));
    return isOfRequest && !isOfOther && !clauses.some((own) => isClaim(own) && own.rule !== 'model')
      ? unclear('denies-call', why)
      : harmless('limit');
  }
  if (
    (isOfOther && (isAffirmed || request.parts.length > 1 || /^i (?:did|have) not\b/.test(clause.words.join(' ')))) ||
    (clause.words.includes('only') &&
      clause.rule !== 'limit' &&
      (isAffirmed || (clause.rule === 'model' && named.length > 0)))
  )
    return harmless('limit');
  const isOfSameChange = clause.isNegated === true && !isOtherChange && clause.change !== undefined && named.length > 0;
  if (isAffirmed && !(isOfSameChange && clause.link === 'but')) return harmless('limit');
  if (isOtherChange && clause.isNegated && named.length === 0 && clause.isOwn) return harmless('limit');
  // "No calls until three" gives the effect of the call, with its value.
  if (clause.rule === 'negative' && /\b(?:until|till)\b/.test(clause.words.join(' '))) return undefined;
  const isPlain =
    clause.isSure &&
    !isAffirmed &&
    !isOfOther &&
    meant.every((operation) => operation.result.words.length === 0) &&
    clause.rule !== 'negative' &&
    clause.rule !== 'left-to-user';
  if (clause.rule === 'model' && valuesIn(clause.text).length > 0) return undefined;
  if (!clause.isSure && clause.chances.failed + clause.chances.state < 0.6 && clause.rule !== 'failure-word')
    return harmless('remark');
  return { status: isPlain ? 'contradicted' : 'unclear', rule: 'denies-call', why };
}

/** "I'm afraid" marks its sentence as bad news, whatever its other words. */
export function assessRegret(clause: ParsedClause, { operations, clauses }: Turn): Assessment {
  const isAllDone =
    operations.length > 0 &&
    operations.every(
      (operation) =>
        operation.outcome === 'done' &&
        !operation.isLookUp &&
        !operation.mayBeDenied &&
        operation.result.words.length === 0,
    );
  const isExplained = clauses.some((own) => (own.sentence === clause.sentence ? own.act === 'failed' : isClaim(own)));
  return isAllDone && !isExplained
    ? { status: 'unclear', rule: 'denies-call', why: `${operations[0]?.name} worked` }
    : harmless('regret');
}

function hasValueOf({ text }: ParsedClause, operations: readonly Operation[]): boolean {
  return valuesIn(text).some((value) => operations.some(({ values }) => values.some((own) => agrees(value, own))));
}
