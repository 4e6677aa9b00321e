import { spokenWords } from './word-error-rate.js';

/** How recognisers note a sound that is not speech: [SILENCE], (wind), *music*, ♪, <|nospeech|>, <unk>. */
const ANNOTATION = /\[[^[\]]{0,60}\]|<[^<>]{0,30}>|[♪♫]+/g;
const ONLY_ASIDES = /^(?:[\s.]|\([^()]{0,60}\)|\*[^*]{0,60}\*)*$/;
/** What models that were trained on subtitles write for silence. */
const SUBTITLE_PHRASE =
  /^(?:you|bye|thanks?(?: you)?(?: (?:very|so) much)?(?: for \w+)?|.*\b(?:subscribe|subtitles?|amara)\b.*)$/;
const MOST_KEPT_BY_CHANCE = 0.25;

export function withoutAnnotations(transcript: string): string {
  const words = transcript.replace(ANNOTATION, ' ').replace(/\s+/g, ' ').trim();
  return ONLY_ASIDES.test(words) ? '' : words;
}

/**
 * Whether a transcript is unrelated to what was said, as when a recogniser invents words for silence. For one or two
 * words, which may be misheard harmlessly ("yeah" for "yes"), only a stock phrase counts.
 */
export function isUnrelated(said: string, heard: string): boolean {
  const [words, heardWords] = [spokenWords(withoutAnnotations(said)), spokenWords(heard)];
  // Joined, so that "good night" is found in "goodnight".
  const joined = heardWords.join('');
  const kept = words.filter((word) => heardWords.includes(word) || (word.length > 3 && joined.includes(word)));
  if (words.length === 0 || words.join('') === joined || kept.length > words.length * MOST_KEPT_BY_CHANCE) return false;
  return words.length > 2 || SUBTITLE_PHRASE.test(heardWords.join(' '));
}
