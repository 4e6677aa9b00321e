import { type JsonObject, type Row, rateOf } from '@rehearse/core';

/** Stands for "no call" wherever a tool's name would. */
export const NO_CALL = 'none';

export interface Count {
  total: number;
  passed: number;
}

/** The index of each case that was counted under a name, for a report to link to. */
export class CaseLists {
  private readonly lists = new Map<string, number[]>();

  add(name: string, index: number): void {
    const list = this.of(name);
    if (list.at(-1) !== index) list.push(index);
    this.lists.set(name, list);
  }

  of(name: string): number[] {
    return this.lists.get(name) ?? [];
  }

  counts(): [name: string, cases: number][] {
    return [...this.lists].map(([name, list]) => [name, list.length]);
  }
}

/** Cases and passes by name. A case with no verdict counts in the total, since it is never a pass. */
export class Counts {
  private readonly counts = new Map<string, Count>();
  readonly cases = new CaseLists();

  add(name: string, { passed, index }: Row): void {
    this.cases.add(name, index);
    const count = this.counts.get(name) ?? { total: 0, passed: 0 };
    count.total++;
    if (passed) count.passed++;
    this.counts.set(name, count);
  }

  worstFirst(): [string, Count][] {
    const share = ({ passed, total }: Count): number => passed / total;
    return [...this.counts].sort(([a, left], [b, right]) => share(left) - share(right) || a.localeCompare(b, 'en'));
  }

  toJson(more?: (count: Count) => JsonObject): JsonObject {
    return Object.fromEntries(
      this.worstFirst().map(([name, count]) => {
        const interval = rateOf(count.passed, count.total);
        return [name, { ...count, rate: interval.percent, interval, ...more?.(count) }];
      }),
    );
  }
}

export function increment<Key>(counts: Map<Key, number>, key: Key): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}
