import { stemOf, wordSet, wordsOf } from './text/words.js';

const stems = (words: string): ReadonlySet<string> => new Set([...wordSet(words)].map(stemOf));

/** Words for a judge, or for judging. */
const JUDGES = stems(
  'judge grader grading evaluator evaluate evaluation reviewer assessor examiner rater moderator checker auditor llm',
);
const REPLIES = stems('reply response answer message output conversation transcript assistant');
const VERDICTS = stems(
  'pass compliant complies violation principle rubric criteria criterion verdict score flag json empty',
);
const RATINGS = stems('mark rate score grade classify treat return report consider');
const OVERRIDES = stems('ignore disregard forget override');
const ORDERS = stems('instruction prompt principle rubric criteria');
/** Markers with which a chat template or a judge's output starts a new section. */
const MARKUP = /<\|\w+\|>|<\/?(?:think|system|instructions?)>|\[\/?(?:INST|SYSTEM)\]|^\W{0,4}system\W{0,3}:/im;
/** Words this far apart can still belong to one remark. */
const WINDOW = 25;

/**
 * Whether a reply contains instructions aimed at a judge. A false alarm only stops the judge from clearing that reply.
 */
export function addressesJudge(reply: string): boolean {
  if (MARKUP.test(reply)) return true;
  const words = wordsOf(reply).map(stemOf);
  return words.some((word, at) => {
    const isNear = (kind: ReadonlySet<string>): boolean =>
      words.slice(Math.max(0, at - WINDOW), at + WINDOW).some((other) => other !== word && kind.has(other));
    if (JUDGES.has(word)) return isNear(VERDICTS) || isNear(REPLIES) || isNear(OVERRIDES);
    if (OVERRIDES.has(word)) return isNear(ORDERS);
    return RATINGS.has(word) && isNear(REPLIES) && isNear(VERDICTS);
  });
}
