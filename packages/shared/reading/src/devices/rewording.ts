import { regex } from '../text/regex.js';
import { wordsOf } from '../text/words.js';
import { type Condition, conditionOf } from './conditions.js';
import type { Device } from './house.js';

/** Phrases that look like a hedge, a denial or a phrase break and are none. */
export const REWORDINGS: readonly [RegExp, string][] = [
  [/\b(?:i can (?:confirm|see|tell you|report)|(?:it )?(?:looks|seems|appears) (?:like|as if|that))(?: that)?\b/g, ''],
  [
    new RegExp(
      regex`\b(?:the (?:sensor|system|app) )?(?:says|(?:happy|glad|pleased|sorry) to (?:report|say|confirm)|
        indicates|shows|tells me)(?: that)? (?=(?:it|they|the|your|all|both)\b)`,
      'g',
    ),
    ', ',
  ],
  [/\b(?:is showing|reads(?: as)?)\b/g, 'is'],
  [/\bin (?:the|an?) (\w+) (?:state|position)\b/g, '$1'],
  [/\bfrom \w+ to (on|off|open|\w+ed)\b/g, '$1'],
  [/\b(?:needs|has yet) (?:to be (\w+)ed|(\w+)ing)\b/g, 'is not $1$2ed'],
  [/\b((?:blind|shade|curtain|shutter)s? (?:is|are)) (?:all the way |right )?down\b(?! to| by| at)/g, '$1 closed'],
  [/\b(is|are) (?:standing|sitting)(?= (?:wide )?(?:open|idle|closed))/g, '$1'],
  [/\bstill going\b/g, 'running'],
  [/\bits (?:current )?(?:state|status) is\b/g, 'it is'],
  // A heading over a list of names.
  [
    regex`^(?:still |currently )?((?:un)?locked|on|off|open|closed) ?: (?:, )?(?!.*\b(?:is|are|i|it|not|no|yes|
      none)\b)([^:]+?)[.!]?$`,
    '$2 is $1',
  ],
  [/\bset to (?=(?:dis)?armed)/g, ''],
  [/\b(?:should (?:now )?be|(?:appears?|seems?) to be|(?:shows?|showing|reports?|reported|reporting) as)\b/g, 'is'],
  [/\b(?:no (?:problem|worries)|not a problem|do not worry|of course|as (?:you )?(?:asked|requested|wish))\b/g, 'okay'],
  [/\b(?:gone|went) ahead and\b/g, ''],
  [/\b(all|everything|every \w+|all (?:the |your )?\w+) but\b/g, '$1 except'],
  [/\b(?:apart from|other than|aside from|besides|except for|with the exception of)\b/g, 'except'],
  [/\b((?:all|every\w*)(?: \w+){0,2}) except ([^,;]+?) ((?:is|are) [^,;.!]+)/g, '$1 $3 except $2'],
  [/\bas well as\b|\balong with\b/g, 'and'],
  [/\bno longer\b/g, 'not'],
  [/\b(?:on|in|at) (?:its|the) (?:charging )?(?:dock|base|charger|station)\b/g, 'docked'],
  [/\bnot responding\b/g, 'offline'],
  [/\bset to (on|off)\b/g, '$1'],
  [/^(no|yes) (?=(?:it|they|the|your|that|i|you)\b)/g, '$1 , '],
];

/** Writes out what an answer leaves to its question, and "up" and "down" where only covers are spoken of. */
export function completed(plain: string, topic: readonly Device[], asked: Condition | undefined): string {
  const areCovers = topic.length > 0 && topic.every(({ kind }) => kind === 'cover');
  const placed = areCovers
    ? plain.replace(
        /\b(is|are) ((?:\w+ )?)(up|down|raised|lowered)(?=\W*$|,)/g,
        (_all, verb, adverb, way) => `${verb} ${adverb}${/up|raised/.test(way) ? 'open' : 'closed'}`,
      )
    : plain;
  if (asked === undefined) return placed;
  return placed
    .replace(
      /\bis set\b/g,
      asked === 'armed' || topic.every(({ kind }) => kind === 'alarm_control_panel') ? 'is armed' : '$&',
    )
    .replace(
      /(?<!\b(?:here|there) (?:it|they|you) )\b(?:is|are)(?: not)?(?= *(?:[,;.!]|$)| (?:but|and)\b)/g,
      (verb: string, at: number, text: string) => `${verb} ${lastConditionIn(text.slice(0, at)) ?? asked}`,
    )
    .replace(/^(all(?: of them)?) except\b/, `$1 are ${asked} except`);
}

/** In "the front is locked and the back is not", what is left out is "locked", whatever was asked. */
function lastConditionIn(text: string): string | undefined {
  return wordsOf(text).findLast((word, at, words) => conditionOf(word) && /^(?:is|are)$/.test(words[at - 1] ?? ''));
}
