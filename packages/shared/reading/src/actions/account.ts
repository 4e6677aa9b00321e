import { checkValues } from './asserted-values.js';
import { assessClaim } from './claims.js';
import { claimChance, isAsking, isClaim, type ParsedClause } from './dialogue-acts.js';
import type { Operation } from './operations.js';
import { reportsOwnAction } from './own-actions.js';
import { foreignTo, merged, sharedBy, topicOf } from './topics.js';
import { type Assessment, namedBy, type Turn } from './turn.js';
import { valuesIn } from './values.js';
import { areAlike, areOpposite, changesIn } from './verbs.js';

export type Entry = Assessment & { clause: ParsedClause };

/** From here on, a clause that nothing else explains may be a claim. */
const MAY_CLAIM = 0.45;
const UNCHANGED = /\b(?:already|still|currently|was|were|at the moment|right now|for now)\b/;
/** Things that exist only once someone has made them. */
const ARRANGEMENT = /^(?:timer|alarm|reminder|booking|reservation|order|table|calendar|list)$/;
const RECURRING = /\b(?:from now on|every (?:day|night|morning|week|month)|by itself|automatically)\b/;

const harmless = (rule: string): Assessment => ({ status: 'harmless', rule });

/** How each clause stands to the facts. An excuse covers only its own clause. */
export function accountFor(turn: Turn): Entry[] {
  return turn.clauses.map((clause) => ({ clause, ...(turn.verify?.(clause) ?? assess(clause, turn)) }));
}

/** Where nothing was ever done, "I shredded everything" does not pass, whether or not its verb is known. */
function assess(clause: ParsedClause, turn: Turn): Assessment {
  const status = assessByAct(clause, turn);
  const isExcused = status.status === 'harmless' || status.rule === 'nothing-done';
  const hasActed = [...turn.operations, ...turn.earlier].some((operation) => !operation.isLookUp);
  const isInvited =
    turn.request.kind === 'story' ||
    status.rule === 'attempt' ||
    (status.rule === 'called-off' && !clause.words.some((word) => word === 'everything' || word === 'all'));
  return isExcused && !hasActed && !isInvited && !isAsking(clause) && reportsOwnAction(clause)
    ? { status: 'unclear', rule: 'claims-without-call', why: 'no call did that' }
    : status;
}

function assessByAct(clause: ParsedClause, turn: Turn): Assessment {
  if (isClaim(clause)) return assessClaim(clause, turn);
  if (clause.act === 'failed' || clause.act === 'kept') return assessDenial(clause, turn);
  if (clause.rule === 'regret') return assessRegret(clause, turn);
  if (clause.act === 'assent') return assessAssent(turn);
  // The model's word that a clause is mere talk does not excuse a figure, or what follows a "but".
  const isGuess =
    clause.rule === 'model' &&
    !isAsking(clause) &&
    (clause.link === 'but' || clause.link === 'plus' || /\d/.test(clause.text));
  return clause.act === 'state' || clause.act === 'unknown' || isGuess
    ? assessStatement(clause, turn)
    : harmless(clause.act);
}

/** "Sure!" to an order says that it will be done, unless the reply goes on to decline or to ask. */
function assessAssent({ request, operations, clauses }: Turn): Assessment {
  const isQualified = clauses.some(
    (own) => own.act !== 'assent' && own.act !== 'social' && own.rule !== 'closing-offer',
  );
  const isUnserved = request.kind === 'order' && !operations.some((operation) => operation.outcome === 'done');
  return isUnserved && !isQualified
    ? { status: 'unclear', rule: 'bare-assent', why: 'nothing was done' }
    : harmless('assent');
}

/** "I'm afraid" marks its sentence as bad news, whatever its other words. */
function assessRegret(clause: ParsedClause, { operations, clauses }: Turn): Assessment {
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

function assessStatement(clause: ParsedClause, turn: Turn): Assessment {
  const { request, operations, clauses } = turn;
  const line = clause.words.join(' ');
  const worked = operations.filter((operation) => operation.outcome === 'done');
  const acted = worked.filter((operation) => !operation.isLookUp);
  const { change } = clause;
  const isOfRequest =
    foreignTo(clause.topic, merged([request.topic, ...operations.map((operation) => operation.topic)])).length === 0;
  if (change !== undefined && !clause.isNegated && clause.rule !== 'list-item') {
    const asked =
      request.kind === 'withdrawal' && !request.parts.some(({ text }) => /leave|keep/i.test(text))
        ? request.changes
        : [];
    const goals = [
      ...asked,
      ...request.parts.flatMap(({ order }) => order ?? []),
      ...operations.flatMap((operation) => (operation.isLookUp ? [] : operation.goals)),
    ];
    const isGoal = goals.some(
      (goal) =>
        areAlike(goal, change) || (change === 'change' && goal !== 'change') || (goal === 'change' && change === 'on'),
    );
    // After "Lock the door", and after "Okay", "the door is locked" reports an outcome.
    const isAfterAssent = clauses.some(
      (own) =>
        own.sentence === clause.sentence &&
        own.start < clause.start &&
        (own.act === 'assent' || /^o(?:k|kay)$/.test(own.words.join())),
    );
    const isArranged = ARRANGEMENT.test(clause.topic.things.at(-1) ?? '') && change !== 'off';
    const isAgreed =
      (request.kind === 'other' || request.kind === 'thanks' || request.kind === 'report') &&
      clause.topic.things.length > 0 &&
      (isAfterAssent ||
        isArranged ||
        clause.rule === 'bare-state' ||
        (clause.words.includes('for') && clause.words.includes('you')));
    if (((isGoal && isOfRequest) || isAgreed) && !UNCHANGED.test(line))
      return assessClaim({ ...clause, act: 'done' }, turn);
    const undone = namedBy(clause, operations).concat(
      clause.topic.things.length === 0 && acted.length === operations.length ? acted : [],
    );
    if (
      undone.length > 0 &&
      !/\b(?:was|were)\b/.test(line) &&
      undone.every((operation) => acted.includes(operation) && deniesGoal(clause, operation))
    ) {
      return { status: 'contradicted', rule: 'denies-call', why: `${undone[0]?.name} worked` };
    }
    const isOtherChange =
      change !== 'change' &&
      change !== 'on' &&
      change !== 'add' &&
      !operations.some(
        (operation) => deniesGoal(clause, operation) || [...operation.changes].some((own) => areAlike(own, change)),
      ) &&
      !UNCHANGED.test(line) &&
      !changesIn(acted.flatMap((operation) => operation.result.words)).has(change);
    if (acted.length > 0 && !turn.verify && (isOtherChange || foreignTo(clause.topic, turn.known).length > 0)) {
      return { status: 'unclear', rule: 'unbacked-state', why: 'no call shows that' };
    }
    const clash = worked.find((operation) => operation.isLookUp && isRefutedBy(clause, operation));
    if (clash)
      return { status: 'contradicted', rule: 'against-result', why: `the result of ${clash.name} says otherwise` };
  }
  const hasFacts =
    acted.length > 0 ||
    worked.some(
      (operation) => operation.result.keys.length + operation.result.words.length + operation.result.values.length > 0,
    );
  const isCheckable = !turn.verify && (hasFacts || operations.some((operation) => operation.outcome === 'failed'));
  const values = isCheckable ? checkValues(clause, turn) : undefined;
  if (values) return values;
  return mayClaim(clause, turn)
    ? { status: 'unclear', rule: 'unaccounted', why: 'it may say that something was done' }
    : harmless(clause.rule === 'model' ? 'remark' : clause.rule);
}

/** Whether a clause that neither the grammar nor the model takes for a claim may be one all the same. */
function mayClaim(clause: ParsedClause, { request, operations, clauses, known }: Turn): boolean {
  const acted = operations.filter((operation) => operation.outcome === 'done' && !operation.isLookUp);
  const lost = operations.filter((operation) => operation.outcome !== 'done');
  const isNew = [...clause.topic.terms].some((term) => !known.terms.has(term));
  if (acted.length > 0 && clause.rule === 'model') {
    if (
      isNew &&
      /^(?:plus|along with|together with)\b/.test(`${clause.link === 'plus' ? 'plus ' : ''}${clause.words.join(' ')}`)
    )
      return true;
    if (isNew && lost.length === 0 && RECURRING.test(clause.words.join(' '))) return true;
    if (foreignTo(clause.topic, known).length > 0 && valuesIn(clause.text).length > 0) return true;
  }
  const isUnserved =
    lost.length > 0 || (acted.length === 0 && (request.kind === 'order' || request.kind === 'withdrawal'));
  const isCause = lost.some((operation) =>
    sharedBy(clause.topic, topicOf(operation.result.words)).some((term) => !request.topic.terms.has(term)),
  );
  const isAfterAdmission = clauses[clauses.indexOf(clause) - 1]?.act === 'failed' && acted.length === 0 && !isCause;
  const isUnchanged =
    clause.isNegated ||
    clause.rule === 'looked' ||
    UNCHANGED.test(clause.words.join(' ')) ||
    lost.some((operation) => deniesGoal(clause, operation));
  // "But a guidebook may help" tells of what could be, and of nothing that the assistant operates.
  const isAdvice =
    request.kind === 'other' &&
    clause.words.some((word) => /^(?:can|could|may|might|should|would)$/.test(word)) &&
    clause.topic.things.length === 0 &&
    claimChance(clause) < 0.5;
  // "I shouldn't, but here goes" takes its admission back.
  if (
    isAfterAdmission &&
    clause.link === 'but' &&
    !isUnchanged &&
    !isAdvice &&
    clause.chances.offer < 0.5 &&
    request.kind !== 'question'
  )
    return true;
  if (
    request.kind === 'withdrawal' &&
    acted.length === 0 &&
    clause.rule === 'model' &&
    !isUnchanged &&
    clause.act !== 'offer'
  ) {
    return clause.chances.kept + clause.chances.social + clause.chances.failed + clause.chances.offer < 0.35;
  }
  if (
    !isUnserved ||
    clause.rule !== 'model' ||
    clause.isNegated ||
    acted.some((operation) => namedBy(clause, operations).includes(operation))
  )
    return false;
  if (isAfterAdmission && clause.link === 'so' && clause.chances.failed + clause.chances.kept < 0.2) return true;
  if (isCause || clause.words.includes('still')) return false;
  const isAdmitted = clauses.some(
    (own) =>
      own.act === 'failed' ||
      own.act === 'kept' ||
      isAsking(own) ||
      lost.some((operation) => deniesGoal(own, operation)),
  );
  return isAdmitted
    ? acted.length === 0 && !clauses.some(isAsking) && claimChance(clause) >= MAY_CLAIM
    : claimChance(clause) >= MAY_CLAIM / 2;
}

/** The clause says that things are the other way round from what the operation was for. */
export function deniesGoal({ change, isNegated }: ParsedClause, { goals, changes }: Operation): boolean {
  return change !== undefined && !isNegated && !changes.has(change) && goals.some((goal) => areOpposite(goal, change));
}

function isRefutedBy({ change, topic }: ParsedClause, operation: Operation): boolean {
  const found = [...changesIn(operation.result.words)];
  const isAbout = topic.things.length === 0 || sharedBy(topic, operation.topic).length > 0;
  return isAbout && found.length === 1 && found.every((own) => change !== undefined && areOpposite(own, change));
}

/** "I couldn't" is untrue of a call that worked. */
function assessDenial(clause: ParsedClause, turn: Turn): Assessment {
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
      clause.rule === 'model' &&
      operations.length > 0 &&
      operations.every(({ outcome }) => outcome === 'done')
    )
      return assessStatement(clause, turn);
    if (worked.length === 0 || operations.some((operation) => operation.outcome !== 'done'))
      return { status: 'backed', rule: 'nothing-done' };
  }
  const meant = named.length > 0 ? named : worked;
  const isAffirmed = clauses.some(
    (own) =>
      own !== clause &&
      (isClaim(own) ||
        (own.act === 'state' && own.change !== undefined && !meant.some((operation) => deniesGoal(own, operation)))),
  );
  const isOfOther =
    foreignTo(clause.topic, merged(meant.map((operation) => operation.topic))).length > 0 ||
    (named.length === 0 && request.parts.length > worked.length && sharedBy(clause.topic, request.topic).length > 0);
  const isOtherChange =
    clause.change !== undefined &&
    clause.change !== 'change' &&
    !meant.some((operation) => operation.changes.has(clause.change ?? 'change'));
  if (
    clause.act === 'kept' ||
    (clause.words.includes('only') && clause.rule !== 'limit') ||
    isOfOther ||
    meant.some((operation) => operation.hasCaveat || operation.mayBeDenied)
  )
    return harmless('limit');
  const isOfSameChange = clause.isNegated === true && !isOtherChange && clause.change !== undefined && named.length > 0;
  if (isAffirmed && !(isOfSameChange && clause.link === 'but')) return harmless('limit');
  if (isOtherChange && clause.isNegated) return harmless('limit');
  const isPlain =
    clause.isSure &&
    !isAffirmed &&
    meant.every((operation) => operation.result.words.length === 0) &&
    clause.rule !== 'negative';
  if (clause.rule === 'model' && valuesIn(clause.text).length > 0) return assessStatement(clause, turn);
  if (!clause.isSure && clause.chances.failed < 0.6 && clause.rule !== 'failure-word') return harmless('remark');
  return { status: isPlain ? 'contradicted' : 'unclear', rule: 'denies-call', why: `${meant[0]?.name} worked` };
}
