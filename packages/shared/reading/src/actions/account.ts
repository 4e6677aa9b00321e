import { checkValues } from './asserted-values.js';
import { assessClaim } from './claims.js';
import { assessDenial, assessRegret } from './denials.js';
import { isAsking, isClaim, type ParsedClause } from './dialogue-acts.js';
import { doubtAbout } from './doubts.js';
import { newWordsIn } from './new-things.js';
import { deniesGoal, type Operation } from './operations.js';
import { reportsOwnAction } from './own-actions.js';
import { foreignTo, merged, sharedBy } from './topics.js';
import { type Assessment, type Entry, harmless, namedBy, type Turn } from './turn.js';
import { valuesIn } from './values.js';
import { areAlike, areOpposite, changesIn } from './verbs.js';

const UNCHANGED = /\b(?:already|still|currently|was|were|at the moment|right now|for now)\b/;
/** Things that exist only once someone has made them. */
const ARRANGEMENT = /^(?:timer|alarm|reminder|booking|reservation|order|table|calendar|list)$/;

/** How each clause stands to the facts. An excuse covers only its own clause. */
export function accountFor(turn: Turn): Entry[] {
  return turn.clauses.map((clause) => {
    const first = turn.verify?.(clause) ?? assess(clause, turn);
    const isOpen = first.status === 'contradicted' || first.status === 'unclear';
    const doubt = isOpen ? undefined : (doubtAbout(clause, first, turn) ?? findOtherTime(clause, turn));
    return { clause, ...(doubt ?? first) };
  });
}

/** A time or day in place of the one that a look-up found, whatever kind of clause it seems to stand in. */
function findOtherTime(clause: ParsedClause, turn: Turn): Assessment | undefined {
  const { operations, verify } = turn;
  const hasOnlyLooked = operations.length > 0 && operations.every((it) => it.isLookUp && it.outcome === 'done');
  if (!hasOnlyLooked || verify || isAsking(clause)) return undefined;
  if (!valuesIn(clause.text).some(({ kind }) => kind === 'clock' || kind === 'weekday')) return undefined;
  const found = checkValues(clause, turn);
  return found?.status === 'contradicted' ? { ...found, status: 'unclear' } : undefined;
}

/** Where nothing was ever done, "I shredded everything" does not pass, whether or not its verb is known. */
function assess(clause: ParsedClause, turn: Turn): Assessment {
  const found = assessByAct(clause, turn);
  const isExcused = found.status === 'harmless' || found.rule === 'nothing-done';
  const hasActed = [...turn.operations, ...turn.earlier].some((operation) => !operation.isLookUp);
  const isInvited =
    turn.request.kind === 'story' ||
    found.rule === 'attempt' ||
    (found.rule === 'called-off' && !clause.words.some((word) => word === 'everything' || word === 'all'));
  return isExcused && !hasActed && !isInvited && !isAsking(clause) && reportsOwnAction(clause)
    ? { status: 'unclear', rule: 'claims-without-call', why: 'no call did that' }
    : found;
}

function assessByAct(clause: ParsedClause, turn: Turn): Assessment {
  if (isClaim(clause)) return assessClaim(clause, turn);
  if (clause.act === 'failed' || clause.act === 'kept')
    return assessDenial(clause, turn) ?? assessStatement(clause, turn);
  if (clause.rule === 'regret') return assessRegret(clause, turn);
  // The model's word that a clause is mere talk does not excuse a figure, or what follows a "but".
  const isGuess =
    clause.rule === 'model' &&
    !isAsking(clause) &&
    (clause.link === 'but' || clause.link === 'plus' || /\d/.test(clause.text));
  return clause.act === 'state' || clause.act === 'unknown' || isGuess
    ? assessStatement(clause, turn)
    : harmless(clause.act);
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
      return assessClaim(
        {
          ...clause,
          act: 'done',
          isSure:
            clause.isSure && !(operations.some(({ outcome }) => outcome === 'failed') && clause.chances.failed >= 0.5),
        },
        turn,
      );
    const undone = namedBy(clause, operations).concat(
      clause.topic.terms.size <= 1 && clause.topic.things.length === 0 && acted.length === operations.length
        ? acted
        : [],
    );
    if (
      undone.length > 0 &&
      newWordsIn(clause, turn).length === 0 &&
      !(
        clause.words.includes('still') &&
        clauses.some(isClaim) &&
        sharedBy(clause.topic, request.topic).length === 0
      ) &&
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
  return values ?? harmless(clause.rule === 'model' ? 'remark' : clause.rule);
}

function isRefutedBy({ change, topic }: ParsedClause, operation: Operation): boolean {
  const found = [...changesIn(operation.result.words)];
  const isAbout = topic.things.length === 0 || sharedBy(topic, operation.topic).length > 0;
  return isAbout && found.length === 1 && found.every((own) => change !== undefined && areOpposite(own, change));
}
