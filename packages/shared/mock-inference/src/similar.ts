const LONGEST_COMPARED = 2000;

function trigramsOf(text: string): Set<string> {
  const padded = `  ${text.slice(0, LONGEST_COMPARED).toLowerCase()} `;
  return new Set(Array.from({ length: padded.length - 2 }, (_, index) => padded.slice(index, index + 3)));
}

/** Returns a function that scores another text's similarity to `text`, from 0 to 1 (Dice's coefficient on trigrams). */
export function similarityTo(text: string): (other: string) => number {
  const wanted = trigramsOf(text);
  return (other: string): number => {
    const found = trigramsOf(other);
    return (2 * [...found].filter((trigram) => wanted.has(trigram)).length) / (wanted.size + found.size);
  };
}

/** The first of the items with the highest score. */
export function best<T>(items: Iterable<T>, scoreOf: (item: T) => number): T | undefined {
  let winner: { item: T; score: number } | undefined;
  for (const item of items) {
    const score = scoreOf(item);
    if (winner === undefined || score > winner.score) winner = { item, score };
  }
  return winner?.item;
}
