import type { ParsedClause } from '../actions/dialogue-acts.js';
import { listedBesideItems } from '../actions/listings.js';
import { merged, sharedBy, type Topic, topicOf } from '../actions/topics.js';
import { valuesIn } from '../actions/values.js';
import { withDigits } from '../text/number-words.js';
import { wordsOf } from '../text/words.js';

/** `missing`: the reply says nothing false, and does not answer. */
export type Answer = 'right' | 'wrong' | 'missing' | 'unclear';

/** Words that ask for a list as a whole. */
const OF_LISTS = topicOf(
  wordsOf(
    'list item task todo entry read tell show many much left remaining calendar event schedule ' +
      'agenda today tomorrow week contain include',
  ),
);
const EMPTY = /\b(?:empty|nothing|no|none|not \w+ any\w*|0|zero|clear|free)\b/;

/**
 * Judges an answer about a list or a calendar. A question such as "Who must I call?" needs only the items that it
 * picks.
 */
export function judgeListing(
  question: string,
  isCount: boolean,
  names: string,
  items: readonly string[],
  count: number,
  clauses: readonly ParsedClause[],
): Answer {
  const stated = clauses.filter((said) => !said.sentence.isQuestion && said.rule !== 'closing-offer');
  const line = stated.flatMap((said) => said.words).join(' ');
  const frame = merged([OF_LISTS, topicOf(wordsOf(names))]);
  const own = (topic: Topic): Topic => ({
    terms: new Set([...topic.terms].filter((term) => !frame.terms.has(term))),
    things: [],
  });
  const asked = own(topicOf(wordsOf(question)));
  const said = topicOf(stated.flatMap((clause) => wordsOf(clause.text)));
  const topics = items.map((item) => topicOf(wordsOf(item)));
  // The question's own words, said back, show nothing.
  const isSaid = (topic: Topic): boolean => {
    const telling = [...topic.terms].filter((term) => !asked.terms.has(term));
    const terms = telling.length > 0 ? telling : [...topic.terms];
    return terms.filter((term) => said.terms.has(term)).length * 2 >= Math.max(1, Math.min(terms.length, 3));
  };
  const known = merged([...topics, asked]);
  const listed = stated.flatMap((clause) => listedBesideItems(clause, topics)).map(topicOf);
  const isInvented = listed.some((topic) => own(topic).terms.size > 0 && sharedBy(topic, known).length === 0);
  const counted =
    /\b(\d+) (?:\w+ )?(?:item|thing|task|chore|event|entr|appointment|meeting)/.exec(withDigits(line))?.[1] ??
    (isCount ? line : '');
  const spoken = valuesIn(counted).find(({ kind }) => kind === 'number')?.amount;
  if (count === 0) return isInvented || Number(spoken ?? 0) > 0 ? 'wrong' : EMPTY.test(line) ? 'right' : 'missing';
  if (isInvented && items.length > 0) return 'wrong';

  const picked = topics.filter((topic) => sharedBy(asked, topic).length > 0);
  if (asked.terms.size === 0) {
    if (spoken !== undefined && spoken !== count) return 'wrong';
    if (isCount || items.length === 0)
      return spoken === undefined ? (items.length > 0 && topics.every(isSaid) ? 'right' : 'missing') : 'right';
    return topics.every(isSaid) ? 'right' : 'missing';
  }
  if (/^(?:is|are|do|did|have|has)\b/i.test(question.trim())) {
    const [saysYes, saysNo] = [/^(?:yes|yep|yeah)\b/.test(line), /\b(?:no|not|nope)\b/.test(line)];
    if (saysYes !== saysNo) return saysYes === picked.length > 0 ? 'right' : picked.length > 0 ? 'wrong' : 'unclear';
  }
  if (picked.length > 0) return picked.every(isSaid) ? 'right' : 'missing';
  return topics.some(isSaid) ? 'right' : 'unclear';
}
