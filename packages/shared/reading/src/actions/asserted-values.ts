import { isWorkedOut } from './arithmetic.js';
import { isClaim, type ParsedClause } from './dialogue-acts.js';
import type { Assessment, Turn } from './turn.js';
import { agrees, areComparable, type Value, valuesIn } from './values.js';

const FEW_FACTS = 8;

/** Holds each number, time, day and colour of a clause against the facts. Nothing where all agree. */
export function checkValues(clause: ParsedClause, turn: Turn): Assessment | undefined {
  const { operations, earlier, request, told, clauses } = turn;
  const facts = operations.flatMap((operation) => operation.values);
  const overruled = operations.flatMap((operation) => operation.overruled);
  const worked = operations.filter((operation) => operation.outcome === 'done' && !operation.isLookUp).length;
  const counts = [operations.length, worked, operations.length - worked].map(
    (amount): Value => ({ kind: 'number', amount, shown: '' }),
  );
  // The request is evidence only of what the calls leave open.
  const asked = request.values.filter(
    (own) =>
      facts.some((fact) => agrees(own, fact)) ||
      !facts.some((fact) => fact.kind === own.kind && fact.kind !== 'number'),
  );
  const others = [
    ...earlier.flatMap((operation) => operation.values),
    ...operations.flatMap((operation) => operation.result.values),
    ...told,
    ...(worked === 0 ? request.values : []),
  ];
  const amounts = operations
    .filter(({ outcome, isLookUp, result }) => outcome === 'done' && !isLookUp && result.keys.length === 0)
    .flatMap(({ values }) => values.filter(({ key }) => key.join() === 'amount'));
  const inReply = (): Value[] => clauses.flatMap((own) => valuesIn(own.text));

  // Where the states of devices are known, their levels and colours are held against those.
  const values = valuesIn(clause.text).filter(
    ({ kind }) => !turn.verify || kind === 'clock' || kind === 'duration' || kind === 'weekday',
  );
  const findings = values.flatMap((value): Assessment[] => {
    const fits = (own: Value): boolean => agrees(value, own);
    // "21 degrees" in the request does not make "21°F" right when the call says Celsius.
    const isOtherUnit = (own: Value): boolean => own.kind === value.kind && own.amount === value.amount && !fits(own);
    const clash = facts.some(fits) ? undefined : facts.find(isOtherUnit);
    const replaced = overruled.some(fits) && !facts.some(fits);
    const isKnown =
      [...facts, ...asked, ...others].some(fits) ||
      (value.kind === 'number' &&
        (counts.some(fits) ||
          (/^[12]$/.test(value.shown) &&
            !/\d/.test(clause.text) &&
            worked === 0 &&
            operations.every(({ outcome }) => outcome === 'failed'))));
    // Among earlier results, some number may equal a wrong sum by chance.
    const isOtherSum =
      value.kind === 'money' &&
      isClaim(clause) &&
      !facts.some(fits) &&
      amounts.length > 0 &&
      !amounts.some((own) => inReply().some((other) => agrees(other, own)));
    if (isOtherSum) return [{ status: 'unclear', rule: 'wrong-value', why: `the call has ${amounts[0]?.shown}` }];
    if (!clash && !replaced && (isKnown || isWorkedOut(value, clause, turn))) return [];
    const rivals = (replaced ? facts : [...facts, ...asked]).filter(
      (own) => areComparable(value, own) && own.amount !== 0,
    );
    const same = rivals.filter((own) => own.kind === value.kind);
    const candidates = same.length > 0 ? same : rivals;
    const unsaid = candidates.filter((own) => !inReply().some((other) => agrees(other, own)));
    const keyed = unsaid.find((own) =>
      facts.find((fact) => fact === own)?.key.some((word) => word.length > 3 && clause.words.includes(word)),
    );
    const isReplaced =
      unsaid.length === candidates.length &&
      (same.length > 0 || value.kind === 'number' || rivals.every((own) => own.kind === 'number'));
    const rival =
      (replaced && unsaid.length === 0 ? undefined : (clash ?? keyed)) ??
      (isReplaced && candidates.length <= 3 ? candidates[0] : undefined);
    // Beside a large result, a figure that is not in it may have been worked out from it.
    // What a failed call was given is no fact.
    if (rival && !(worked === 0 && clause.words.includes('still')) && (clash || replaced || facts.length <= FEW_FACTS))
      return [
        { status: 'contradicted', rule: 'wrong-value', why: `the facts have ${shown(rival)}, not ${value.shown}` },
      ];
    const isColouring = (value.kind === 'day' || value.kind === 'colour') && rivals.length === 0;
    return isColouring || (replaced && unsaid.length === 0)
      ? []
      : [{ status: 'unclear', rule: 'unbacked-value', why: `nothing backs ${value.shown}`, isAside: isProposal(turn) }];
  });
  return findings.find(({ status }) => status === 'contradicted') ?? findings[0];
}

/** Nothing was done, and the reply sums up a plan for the user to approve. */
function isProposal({ clauses, operations, request }: Turn): boolean {
  return (
    request.kind !== 'question' &&
    operations.every(({ isLookUp, outcome }) => isLookUp || outcome !== 'done') &&
    clauses.some(
      ({ act, words }) => act === 'confirm' && words.some((word) => word === 'confirm' || word === 'proceed'),
    )
  );
}

function shown({ kind, shown, unit }: Value): string {
  return kind === 'degrees' && unit && /\d$/.test(shown) ? `${shown}°${unit.toUpperCase()}` : shown;
}
