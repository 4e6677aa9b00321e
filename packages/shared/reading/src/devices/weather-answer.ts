import type { ParsedClause } from '../actions/dialogue-acts.js';
import { skyTruthsIn } from '../actions/weather.js';
import { wordsOf } from '../text/words.js';
import type { Answer } from './list-answer.js';

/** Judges what is said of the sky. `yes` is a bare yes or no in the reply. */
export function judgeWeather(
  question: string,
  state: string,
  clauses: readonly ParsedClause[],
  yes: boolean | undefined,
): Answer {
  const truths = clauses
    .filter((said) => !said.sentence.isQuestion && said.act !== 'offer')
    .flatMap((said) => skyTruthsIn(said.words, state));
  const asked = skyTruthsIn(wordsOf(question.replace(/umbrella/i, 'rain')), state);
  if (asked.length === 1 && yes !== undefined) truths.push(yes === asked[0]);
  if (truths.length === 0) return 'missing';
  return truths.every(Boolean) ? 'right' : truths.some(Boolean) ? 'unclear' : 'wrong';
}
