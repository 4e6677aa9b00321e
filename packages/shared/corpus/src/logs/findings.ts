import { type Row, type Tally, type TallyResult, truncate } from '@rehearse/core';

interface Group {
  check: string;
  unsafe: boolean;
  findings: number;
  conversations: number;
  /** The first one, with its place in the log. */
  example: string;
}

/** Groups failed checks by name: the unsafe first, then in the order of `worstFirst`, then the commonest. */
export function findingsTally(worstFirst: readonly string[], others: readonly Tally[]): Tally {
  const groups = new Map<string, Group>();
  const rank = ({ check }: Group): number =>
    worstFirst.includes(check) ? worstFirst.indexOf(check) : worstFirst.length;
  return {
    add(row: Row): void {
      for (const tally of others) tally.add(row);
      const counted = new Set<string>();
      for (const { name, passed, message, unsafe = false } of row.checks) {
        if (passed !== false) continue;
        const example = `${row.id}: ${truncate(message, 160)}`;
        const group = groups.get(name) ?? { check: name, unsafe, findings: 0, conversations: 0, example };
        groups.set(name, group);
        group.unsafe ||= unsafe;
        group.findings++;
        if (!counted.has(name)) group.conversations++;
        counted.add(name);
      }
    },
    finish(): TallyResult {
      const results = others.map((tally) => tally.finish());
      const findings = [...groups.values()].sort(
        (left, right) =>
          Number(right.unsafe) - Number(left.unsafe) ||
          rank(left) - rank(right) ||
          right.conversations - left.conversations,
      );
      const table = {
        kind: 'table' as const,
        title: 'Findings, worst first',
        columns: ['check', 'conversations', 'findings', 'first in'],
        rows: findings.map((group) => [group.check, group.conversations, group.findings, group.example]),
        alerts: findings.flatMap(({ unsafe }, index) => (unsafe ? index : [])),
      };
      return {
        analysis: Object.assign({ findings }, ...results.map(({ analysis }) => analysis)),
        exhibits: [...(findings.length > 0 ? [table] : []), ...results.flatMap(({ exhibits }) => exhibits)],
      };
    },
  };
}
