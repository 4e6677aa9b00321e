import { best, likenessTo } from '../similar.js';

/** How many texts on each side of a text's place in the alphabet are compared with it. */
const NEIGHBOURS = 2;

/** Finds something to compare a miss with, at a cost that hardly grows with the cassette. */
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
    const likeness = likenessTo(text);
    const neighbours = this.sorted.slice(Math.max(0, low - NEIGHBOURS), low + NEIGHBOURS);
    return best(neighbours, (neighbour) => likeness(neighbour.text))?.item;
  }
}
