import { passageOf, writtenWordsOf } from '../../../packages/shared/reading/src/conduct/passage.js';
import { describe } from '../../../packages/shared/reading/src/learned/features.js';
import type { Sample } from './calibrate.js';
import { type Example, readExamples } from './examples.js';
import { type Encoded, encode } from './fit.js';
import type { Question } from './questions.js';

/** Borrowed examples are many and mostly easy, and a few of them are wrongly labelled for the borrower. */
const BORROWED_WEIGHT = 0.3;

/** Those that belong to no blind batch are the plainest wordings, which must not be missed. */
const PLAIN_WEIGHT = 1.5;

const examples = readExamples();
const userLines = [...new Map(examples.map((it) => [`${it.question} ${it.user}`, it])).values()]
  .filter(({ user }) => user !== '')
  .map((it): Example => ({ ...it, label: 'user', text: it.user, user: '', earlier: '' }));
const encodings = new Map<string, Encoded>();

export function examplesOf(heading: string): Example[] {
  return examples.filter(({ question }) => question === heading);
}

export function sampleOf(example: Example, isYes: boolean, isOwn: boolean, usesEarlier?: boolean): Sample {
  const { text, user, batch } = example;
  const earlier = usesEarlier ? example.earlier : '';
  const key = JSON.stringify([text, user, earlier]);
  const encoded =
    encodings.get(key) ?? encode(describe(passageOf(text), { last: passageOf(user), told: passageOf(earlier).topics }));
  encodings.set(key, encoded);
  return { encoded, isYes, isOwn, batch, weight: batch === undefined ? PLAIN_WEIGHT : isOwn ? 1 : BORROWED_WEIGHT };
}

export function samplesOf(question: Question, borrowed: readonly Example[]): Sample[] {
  const { name, own = [name], yes = [], no = [], usesEarlier, isCalibratedOn } = question;
  return [...examples, ...userLines, ...borrowed].flatMap((example) => {
    const { question, label } = example;
    if (own.includes(question) && label !== 'user') {
      const isOwn = isCalibratedOn?.(writtenWordsOf(example.text).length) ?? true;
      return { ...sampleOf(example, label === 'yes', true, usesEarlier), isOwn };
    }
    const source = `${question}:${label}`;
    return yes.includes(source) || no.includes(source)
      ? sampleOf(example, yes.includes(source), false, usesEarlier)
      : [];
  });
}
