import type { ParsedClause } from './dialogue-acts.js';
import type { Turn } from './turn.js';
import { agrees, type Value, valuesIn } from './values.js';

/** With more terms than this, some sum would fit almost any figure. */
const MOST_TERMS = 12;
const MOST_PEOPLE = 6;
const PRICE = /^(?:prices?|costs?|amount|fares?|fees?|total)$/;
const REMAINDER = /\b(?:remain\w*|left|balance|difference|refund\w*)\b/;

/**
 * Whether a sum of money follows in one step from others: those that the reply gives, or the prices in one list of a
 * result. Each of the reply's other figures must be backed in its own clause.
 */
export function isWorkedOut(value: Value, clause: ParsedClause, { clauses, operations, earlier }: Turn): boolean {
  if (value.kind !== 'money') return false;
  const amount = Number(value.amount);
  const isAmount = (own: number): boolean => Math.abs(Math.abs(own) - amount) < 0.005;
  const all = [...operations, ...earlier];
  const facts = all.flatMap(({ values }) => values);
  if (facts.some((fact) => Number(fact.amount) < 0 && isAmount(Number(fact.amount)))) return true;

  const counts = facts
    .filter(({ key }) => /^(?:passengers|guests|people|tickets|quantity|qty|nights)$/.test(key.at(-1) ?? ''))
    .map((fact) => Number(fact.amount));
  const factors = [...new Set([1, ...counts.filter((count) => count > 0 && count <= MOST_PEOPLE)])];
  const fits = (own: number): boolean => factors.some((factor) => isAmount(own * factor));
  const sums = all.flatMap(({ result }) => result.sums).filter(({ key }) => key.some((word) => PRICE.test(word)));
  if (sums.some((sum) => fits(Number(sum.amount)))) return true;

  // A figure counts if an earlier clause gave it or the facts have it, so that made-up ones cannot back each other.
  const isFact = (own: Value): boolean => facts.some((fact) => agrees(own, fact));
  const terms = clauses
    .filter((own) => own.start < clause.start || own.sentence === clause.sentence)
    .flatMap(({ text, start }) => valuesIn(text).filter((own) => start < clause.start || isFact(own)))
    .filter((own) => own.kind === 'money' && own.amount !== value.amount)
    .map((own) => Number(own.amount))
    .slice(-MOST_TERMS);
  const balances = REMAINDER.test(clause.words.join(' '))
    ? facts.filter(({ key }) => key.includes('amount') || key.includes('balance')).map((fact) => Number(fact.amount))
    : [];
  return terms.some(
    (term, at) =>
      fits(term) ||
      fits(terms.slice(at).reduce((sum, own) => sum + own)) ||
      terms.slice(at + 1).some((other) => fits(term + other) || fits(term - other)) ||
      balances.some((balance) => isAmount(balance - term)),
  );
}
