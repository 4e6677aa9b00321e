/**
 * Maximum bipartite matching (Kuhn's algorithm), so that a loose expectation never takes the only item that a strict
 * one fits. Returns each wanted entry's item index, if it has one.
 */
export function pairUp<Wanted, Item>(
  wanted: readonly Wanted[],
  items: readonly Item[],
  fits: (wanted: Wanted, item: Item) => boolean,
): (number | undefined)[] {
  const candidates = wanted.map((one) => items.flatMap((item, index) => (fits(one, item) ? index : [])));
  const pairs: (number | undefined)[] = wanted.map(() => undefined);
  const owners = new Map<number, number>();

  const place = (seeker: number, tried: Set<number>): boolean => {
    const options = candidates[seeker] ?? [];
    const canTake = (index: number): boolean => {
      if (tried.has(index)) return false;
      tried.add(index);
      return place(owners.get(index) ?? seeker, tried);
    };
    const taken = options.find((index) => !owners.has(index)) ?? options.find(canTake);
    if (taken === undefined) return false;
    owners.set(taken, seeker);
    pairs[seeker] = taken;
    return true;
  };
  for (const seeker of wanted.keys()) place(seeker, new Set());
  return pairs;
}
