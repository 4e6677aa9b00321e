import type { Candidate } from './candidates.js';

/** How many candidates may come in before those that can no longer be picked are dropped. */
const PRUNE_EVERY = 10_000;
/** Stands for the tool of an exchange with no call. */
const NO_TOOL = '';

/**
 * Picks a varied sample of any number of candidates. It takes one at a time from the tool that has the fewest so far,
 * the rarest first, so that no tool is lost to a common one.
 */
export class Sampler {
  private kept: Candidate[] = [];
  private added = 0;
  private readonly sizes = new Map<string, number>();

  constructor(private readonly limit: number) {}

  add(candidate: Candidate): void {
    for (const tool of toolsOf(candidate)) this.sizes.set(tool, (this.sizes.get(tool) ?? 0) + 1);
    this.kept.push(candidate);
    if (++this.added % PRUNE_EVERY === 0) this.kept = [...new Set([...this.queues().values()].flat())];
  }

  /** In the order of the log. */
  pick(): Candidate[] {
    const sizeOf = (tool: string): number => this.sizes.get(tool) ?? 0;
    const rarestFirst = [...this.queues()]
      .sort(([left], [right]) => Number(left === NO_TOOL) - Number(right === NO_TOOL) || sizeOf(left) - sizeOf(right))
      .map(([tool, queue]) => ({ tool, queue: queue.reverse() }));
    const chosen = new Set<Candidate>();
    const taken = new Map<string, number>();
    for (let round = 0; chosen.size < Math.min(this.limit, this.added); round++) {
      for (const { tool, queue } of rarestFirst) {
        while (chosen.size < this.limit && (taken.get(tool) ?? 0) <= round && queue.length > 0) {
          const next = queue.pop() as Candidate;
          if (chosen.has(next)) continue;
          chosen.add(next);
          for (const name of toolsOf(next)) taken.set(name, (taken.get(name) ?? 0) + 1);
        }
      }
    }
    return [...chosen].sort((left, right) => left.order - right.order);
  }

  /**
   * The best `limit` of each tool, the best first. Each new set of calls comes before a second of the same, a trusted
   * exchange before one for review, and the frequent before the rest.
   */
  private queues(): Map<string, Candidate[]> {
    const seen = new Map<string, number>();
    const ranked = this.kept
      .sort((left, right) => right.count - left.count || (left.key < right.key ? -1 : 1))
      .map((candidate) => {
        const kind = `${candidate.pattern} ${candidate.reviewReason === undefined}`;
        const place = (seen.get(kind) ?? 0) + 1;
        seen.set(kind, place);
        return { candidate, rank: 2 * place + Number(candidate.reviewReason !== undefined) };
      })
      .sort((left, right) => left.rank - right.rank);
    const queues = new Map<string, Candidate[]>();
    for (const { candidate } of ranked) {
      for (const tool of toolsOf(candidate)) {
        const queue = queues.get(tool) ?? [];
        queues.set(tool, queue);
        if (queue.length < this.limit) queue.push(candidate);
      }
    }
    return queues;
  }
}

function toolsOf({ pattern }: Candidate): string[] {
  return pattern.length === 0 ? [NO_TOOL] : [...new Set(pattern.map((name) => name.replace(' (failed)', '')))];
}
