import { best, similarityTo } from '../similar.js';

/** How many alphabetical neighbours on each side of a text are compared with it. */
const NEIGHBOURS = 2;

/** Finds the recording closest to a miss, in time that barely grows with the cassette's size. */
export class NearestIndex<Item> {
  private sorted?: { text: string; item: Item }[];

  constructor(
    private readonly items: readonly Item[],
    private readonly textOf: (item: Item) => string,
  ) {}

  find(text: string): Item | undefined {
    this.sorted ??= this.items
      .map((item) => ({ text: this.textOf(item), item }))
      .sort((left, right) => Number(left.text > right.text) - Number(left.text < right.text));
    let [low, high] = [0, this.sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.sorted[middle]?.text ?? '') < text) low = middle + 1;
      else high = middle;
    }
    const similarity = similarityTo(text);
    const neighbours = this.sorted.slice(Math.max(0, low - NEIGHBOURS), low + NEIGHBOURS);
    return best(neighbours, (neighbour) => similarity(neighbour.text))?.item;
  }
}
