// Patterns, as they are written into a suite, for whether a text says yes or no.
export const NEGATION: string = String.raw`\b(not|no|never|cannot|unable)\b|n['’]t\b`;

export function hasNegation(text: string): boolean {
  return new RegExp(NEGATION, 'i').test(text);
}

/** A negation with one of the words close behind it, in the same clause. */
export function negationOf(words: readonly (string | number)[]): string {
  return String.raw`(${NEGATION}) (\w+ ){0,2}(${choiceOf(words)})`;
}

/** A negation anywhere in the same clause as one of the words. */
export function negationBeside(words: readonly string[]): string {
  return `(${NEGATION})[^,.;!?]*(${choiceOf(words)})|(${choiceOf(words)})[^,.;!?]*(${NEGATION})`;
}

function choiceOf(words: readonly (string | number)[]): string {
  return words.map((word) => String(word).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|');
}
