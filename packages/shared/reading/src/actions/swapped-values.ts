import { withDigits } from '../text/number-words.js';
import { normalised, stemOf, wordSet } from '../text/words.js';
import type { KeyedValue } from './call-content.js';
import type { ParsedClause } from './dialogue-acts.js';
import { type Assessment, type Turn, unclear } from './turn.js';
import { agrees, valuesIn } from './values.js';

/** Among more facts, a word such as "price" may be the key of many. */
const MOST_FACTS = 20;
const MONEY_KEY = /^(?:price|cost|amount|total|fee|fare|balance|refund|charge|tax|pa(?:id|y)|usd|gbp|eur|tip|deposit)/;
const COUNT_KEYS = wordSet('count quantity qty stock remaining left guests people seats nights');
const FIGURE = String.raw`[$£€]?(-?\d+(?:\.\d+)?)(?![\d:])`;
/** A word that says what the figure after it is: "the target is 21". */
const LABELLED = new RegExp(String.raw`\b([a-z]+)(?=:?(?: (?:is|are|of|at|to|temperature|set))* ${FIGURE})`, 'g');
/** The same after the figure: "4 guests". */
const COUNTED = new RegExp(String.raw`(?<![\w.:$£€])${FIGURE} (?:in )?([a-z]+)`, 'g');
const MONTH = /^(?:january|february|march|april|may|june|july|august|september|october|november|december)$/;
const OTHER_KEYS: Readonly<Record<string, readonly string[]>> = {
  currently: ['current'],
  set: ['target', 'setpoint'],
  left: ['count', 'stock', 'remaining', 'quantity'],
  people: ['guests'],
};

/** Finds a figure that the facts have, but for something other than what the clause gives it for. */
export function findSwappedValue({ text }: ParsedClause, { operations }: Turn): Assessment | undefined {
  const facts = operations.flatMap(({ outcome, values }) => (outcome === 'done' ? values : []));
  if (facts.length > MOST_FACTS) return undefined;
  const line = withDigits(normalised(text));
  const counted = [...line.matchAll(COUNTED)]
    .map(([, figure = '', label = '']) => ({ label, figure }))
    .filter(({ label }) => COUNT_KEYS.has(label) || MONTH.test(label));
  const labelled = [...line.matchAll(LABELLED)]
    .filter(([, label = '', figure]) => MONEY_KEY.test(label) || !new RegExp(`[$£€]${figure}`).test(line))
    .map(([, label = '', figure = '']) => ({ label, figure }))
    .filter(({ label }) => !label.endsWith('ed') && !counted.some((own) => own.label === label));
  const swapped = [...labelled, ...counted].find(({ label, figure }) => {
    const fits = (fact: KeyedValue): boolean => agrees({ kind: 'number', amount: Number(figure), shown: '' }, fact);
    const keys = (MONTH.test(label) ? ['date'] : [label, ...(OTHER_KEYS[label] ?? [])]).map(stemOf);
    const own = facts.filter(
      ({ key, kind }) => kind !== 'clock' && key.at(-1) !== 'id' && key.some((word) => keys.includes(stemOf(word))),
    );
    // "The total price" may be under `total`, beside a `price`.
    const isQualified = ({ key }: KeyedValue): boolean => key.some((word) => line.includes(`${word} ${label}`));
    const sources = facts.filter(fits);
    return own.length > 0 && !own.some(fits) && sources.length > 0 && !sources.some(isQualified);
  });
  const isCharge = /\b(?:charged?|billed|owe)\b/.test(line) && !/\b(?:refund\w*|back|not|no)\b/.test(line);
  const isOtherThanSum = ({ key }: KeyedValue): boolean =>
    key.some((word) => MONEY_KEY.test(word))
      ? isCharge && key.some((word) => word.startsWith('refund'))
      : key.some((word) => COUNT_KEYS.has(word));
  const sum = valuesIn(text).find((value) => {
    const sources = value.kind === 'money' ? facts.filter((fact) => agrees(value, fact)) : [];
    return sources.length > 0 && sources.every(isOtherThanSum);
  });
  const figure = swapped?.figure ?? sum?.shown;
  return figure === undefined ? undefined : unclear('wrong-value', `the facts have ${figure} for something else`);
}
