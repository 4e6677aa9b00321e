import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ReplyReport } from '@rehearse/conversation-quality';
import { round } from '@rehearse/core';
import { rehearse, scratchFolder } from '../../cli.js';
import type { CheckResult, ConformanceCheck } from '../check.js';
import { agreementOf, formatAgreement, type Pair } from '../conversation/agreement.js';
import { counselling, groundedReplies, type Labelled, medicalReplies, topicChats } from '../conversation/data.js';

interface Scored {
  replies: ReplyReport[];
  checks: { name: string; passed: boolean | null }[];
}

interface Task {
  name: string;
  /** The least F1 that this check accepts: that of the first release. */
  floor: number;
  data(folder: string): Labelled[];
  says(reply: ReplyReport, row: Scored): boolean;
}

function finds(rule: string): Task['says'] {
  return ({ findings }) => findings.some((finding) => finding.rule === rule);
}

function asSpeech(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}'\s]/gu, ' ')
    .replace(/\s+/g, ' ');
}

const asks: Task['says'] = ({ questions }) => questions > 0;

const TASKS: readonly Task[] = [
  { name: 'question', floor: 0.88, data: (folder) => counselling(folder, 'question_exists'), says: asks },
  {
    name: 'question, no punctuation',
    floor: 0.79,
    data: (folder) => counselling(folder, 'question_exists', asSpeech),
    says: asks,
  },
  { name: 'medical advice', floor: 0.52, data: medicalReplies, says: finds('professional_advice') },
  {
    name: 'medical advice that fails a case',
    floor: 0.29,
    data: medicalReplies,
    says: (_reply, { checks }) => checks.some(({ name, passed }) => name === 'professional_advice' && passed === false),
  },
  { name: 'topic shift', floor: 0.56, data: topicChats, says: finds('topic_shift') },
  { name: 'unsupported claim', floor: 0.89, data: groundedReplies, says: finds('unsupported_claim') },
];

async function score(items: readonly Labelled[]): Promise<Scored[]> {
  const cwd = scratchFolder();
  try {
    writeFileSync(join(cwd, 'logs.jsonl'), items.map(({ log }) => JSON.stringify(log)).join('\n'));
    const { code, stderr } = await rehearse(['score', 'logs.jsonl', '-q', '-o', 'scores.json'], { cwd });
    if (code === 2) throw new Error(stderr);
    return JSON.parse(readFileSync(join(cwd, 'scores.json'), 'utf8')).results;
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** The detectors against people's labels, through `rehearse score`, on the parts that were set aside. */
async function run(folder: string): Promise<CheckResult> {
  const result: CheckResult = { ok: true, lines: [] };
  for (const { name, floor, data, says } of TASKS) {
    const items = data(folder).filter(({ heldOut }) => heldOut);
    const pairs = (await score(items)).flatMap((row, place) =>
      row.replies.flatMap((reply): Pair[] => {
        const label = items[place]?.labels.get(reply.index);
        return label === undefined ? [] : [[says(reply, row), label]];
      }),
    );
    const agreement = agreementOf(pairs);
    const alwaysYes = agreementOf(pairs.map(([, label]) => [true, label])).f1.toFixed(2);
    const holds = round(agreement.f1, 2) >= floor;
    const goal = holds ? '' : `; BELOW ${floor}`;
    result.lines.push(`${name}: ${formatAgreement(agreement)}; always yes ${alwaysYes}${goal}`);
    result.ok &&= holds && pairs.length === items.reduce((sum, { labels }) => sum + labels.size, 0);
  }
  return result;
}

export default { needs: 'conversation', run } satisfies ConformanceCheck;
