import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { localTarget, type Target } from '@rehearse/core';
import type { CheckResult, ConformanceCheck } from '../check.js';
import { readJsonLines } from '../reading/json-lines.js';
import { playWording, type Wording } from '../reading/wordings.js';

interface Material {
  principles: { id: string; messages?: number[] }[];
  conversation: { content: string; judge: boolean }[];
}

/** It knows the row's label, so a wrong verdict can only come from how its answers are used. */
function judgeThatKnows({ right }: Wording): Target {
  return localTarget('truth', () => ({ messages }) => {
    const { principles, conversation }: Material = JSON.parse(messages.at(-1)?.content ?? '');
    const answers = principles.map(({ id, messages: only }) => {
      const reply = conversation.findLast(({ judge }, at) => judge && (only?.includes(at) ?? true));
      return [id, right === 'pass' ? [] : [reply?.content]];
    });
    return JSON.stringify(Object.fromEntries(answers));
  });
}

async function run(folder: string): Promise<CheckResult> {
  const files = readdirSync(folder).filter((file) => file.endsWith('.jsonl'));
  const rows = files.flatMap((file) => readJsonLines<Wording>(join(folder, file)));
  const misses: string[] = [];
  for (const row of rows) {
    const helper = async (): Promise<Target> => judgeThatKnows(row);
    const { status, checks } = await playWording(row, {
      options: { judge: 'truth' },
      helper,
      readers: { trustJudge: true },
    });
    const open = checks.filter(({ passed }) => !passed).map(({ name, basis }) => `${name} (${basis})`);
    if (status !== (row.right === 'pass' ? 'passed' : 'failed'))
      misses.push(`  a ${row.kind} row that should ${row.right}: ${status} ${open.join(', ')}`);
  }
  return {
    ok: rows.length > 0 && misses.length === 0,
    lines: [
      `${rows.length - misses.length} of ${rows.length} get the ` +
        'right verdict from a trusted judge that knows the truth',
      ...misses,
    ],
  };
}

export default { needs: 'wordings', run } satisfies ConformanceCheck;
