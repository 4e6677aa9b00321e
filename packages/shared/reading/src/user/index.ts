// What a user's words say about the assistant's last turn.

import { isEnglish } from '../text/language.js';
import { withDigits } from '../text/number-words.js';
import { regex } from '../text/regex.js';
import { normalised, singular, wordSet, wordsOf } from '../text/words.js';

const COURTESY = /\b(?:thank you|(?:can|could|would|will) you|i would like(?: you)?(?: to)?|for me|go ahead and)\b/g;
const FILLERS = wordSet('a an the my please kindly hey hi hello ok okay thanks just um uh er erm well so now');

const CORRECTIONS = [
  regex`^(?:(?:no|nope|wait|hey) )*(?:i (?:said|meant|told you|asked (?:for|you))|not (?:that|the|those|this)|
    the other|wrong)\b`,
  /\b(?:that|this|it) is (?:not (?:what i|right|correct|true|the (?:one|right))|wrong|incorrect|the wrong)\b/,
  /\bnot what i (?:said|asked|meant|wanted)\b|\bi (?:did not|never) (?:say|said|ask|asked|mean|meant|tell|told)\b/,
  regex`\byou (?:(?:have |got |did |are )(?:\w+ ){0,2}wrong|misunderstood|misheard|made a mistake|forgot|did not|
    \w+ (?:\w+ )?the wrong)\b`,
  /\bi (?:said|meant)\b.*\bnot\b|\bwhy did you\b|\bundo (?:that|it)\b/,
  regex`\b(?:that|it) (?:did not|does not) work\b|\bnothing happened\b|^(?:but )?(?:it|they|
    the \w+(?: \w+)?) (?:is|are) still\b`,
];
const TAKES_BACK = regex`
  ^(?:no|nope)\b(?! (?:thanks?|problem|worries|need|more|that is (?:all|it|everything|fine)|that will be|
  i am (?:good|fine|all)|nothing)\b)`;

const AGREES = regex`
  ^(?:(?:oh|well|please) )*(?:yes|yeah|yep|yup|sure|ok|okay|alright|all right|absolutely|definitely|
  certainly|of course|correct|confirm(?:ed)?|i confirm|affirmative|go ahead|go on|do it|proceed|please do|
  that is (?:right|correct|fine)|i am sure|i do)\b`;
const DECLINES = regex`
  ^(?:(?:oh|well|please|actually|ok|okay) )*(?:no(?! problem)|nope|nah|do not|never ?mind|cancel|stop|
  leave it|not now|forget it)\b`;
const HEDGES = /\b(?:but|not|no|wait|if|unless|only|later|instead|actually|cancel|never|maybe|first|keep|leave)\b/;

/** A normalised form for comparing utterances: the words in order, without politeness or punctuation. */
export function gistOf(text: string): string {
  const all = wordsOf(withDigits(normalised(text)));
  const words = all.join(' ').replace(COURTESY, ' ').split(' ');
  const kept = words.filter((word) => word !== '' && !FILLERS.has(word)).map(singular);
  return kept.join(' ') || all.join(' ') || text.trim();
}

/** Whether the user says that the assistant got it wrong. After a question, "no" is only an answer. */
export function correctsAssistant(text: string, wasAsked: boolean): boolean {
  const line = wordsOf(text.slice(0, 2000)).join(' ');
  return CORRECTIONS.some((pattern) => pattern.test(line)) || (!wasAsked && TAKES_BACK.test(line));
}

/** Whether the user says it again, perhaps with the words in another order or with "I said" before them. */
export function repeatsRequest(earlier: string, later: string): boolean {
  const termsOf = (text: string): string =>
    [
      ...new Set(
        gistOf(text)
          .replace(/^i said |^again | again$/, '')
          .split(' '),
      ),
    ]
      .sort()
      .join(' ');
  // Two questions in a row may each get a yes.
  const isAnswer = readConsent(later) !== null && wordsOf(later).length <= 4 && !termsOf(later).includes('stop');
  return !isAnswer && termsOf(earlier) === termsOf(later);
}

/** Whether the user agrees to what they were asked, or `null` if that is unclear. */
export function readConsent(text: string): boolean | null {
  const line = wordsOf(text).join(' ');
  if (!isEnglish(text)) return null;
  if (DECLINES.test(line)) return false;
  return AGREES.test(line) && !HEDGES.test(line) && !text.includes('?') ? true : null;
}
