/** Edits needed to turn one sequence into the other. With `swaps`, exchanging two neighbours counts as one. */
export function editDistance(
  left: ArrayLike<string>,
  right: ArrayLike<string>,
  { swaps = false }: { swaps?: boolean } = {},
): number {
  let twoBack: number[] = [];
  let previous = Array.from({ length: right.length + 1 }, (_, column) => column);
  for (let row = 1; row <= left.length; row++) {
    const current = [row];
    for (let column = 1; column <= right.length; column++) {
      const change = (previous[column - 1] ?? 0) + (left[row - 1] === right[column - 1] ? 0 : 1);
      const swapped = swaps && row > 1 && left[row - 1] === right[column - 2] && left[row - 2] === right[column - 1];
      const swap = swapped ? (twoBack[column - 2] ?? 0) + 1 : Number.POSITIVE_INFINITY;
      current.push(Math.min(change, swap, (previous[column] ?? 0) + 1, (current[column - 1] ?? 0) + 1));
    }
    [twoBack, previous] = [previous, current];
  }
  return previous[right.length] ?? 0;
}

const LONGEST_COMPARED = 200;

/** The candidate that `word` is most likely a misspelling of, if any is close. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const wanted = word.slice(0, LONGEST_COMPARED).toLowerCase();
  let best: string | undefined;
  let bestDistance = Math.max(1, Math.floor(wanted.length * 0.4)) + 1;
  for (const candidate of candidates) {
    const distance = editDistance(wanted, candidate.slice(0, LONGEST_COMPARED).toLowerCase(), { swaps: true });
    if (distance < bestDistance) [best, bestDistance] = [candidate, distance];
  }
  return best;
}

/** A remedy for a name that is not among `valid`: the nearest spelling, or else the list. */
export function suggest(word: string, valid: Iterable<string>): string {
  const names = [...valid];
  const match = nearest(word, names);
  if (match !== undefined) return `did you mean "${match}"?`;
  if (names.length === 0) return 'remove it';
  return `use one of: ${names.slice(0, 30).join(', ')}${names.length > 30 ? ', …' : ''}`;
}

/** "1 case", "2 cases". */
export function countOf(count: number, noun: string, plural: string = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

export function truncate(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}
