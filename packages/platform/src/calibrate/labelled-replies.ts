import {
  type Case,
  InputError,
  type JsonObject,
  type Located,
  localTarget,
  suggest,
  type Target,
} from '@rehearse/core';
import { child, createLoadContext, type DomainEntry, locate, parseOrThrow, sourceOf, text } from '@rehearse/corpus';
import { z } from 'zod';
import type { Sample } from './sample.js';

const object = z.record(z.string(), z.unknown());
const moveSchema = z.strictObject({
  rounds: z.array(z.array(z.strictObject({ name: text, arguments: object.default({}) }))).optional(),
  text: z.string().default(''),
});
const rowSchema = z.object({
  kind: text,
  right: z.enum(['pass', 'fail']),
  suite: z.looseObject({ domain: text }),
  case: object,
  turns: z.array(moveSchema.extend({ user: z.string(), yes: moveSchema.optional(), no: moveSchema.optional() })).min(1),
});

type LabelledRow = z.output<typeof rowSchema>;

/** Each row holds a suite, a case, what the assistant does in it, and the verdict that this should get. */
export async function samplesOfRows(document: Located, entries: readonly DomainEntry[]): Promise<Sample[]> {
  const context = createLoadContext({});
  const samples: Sample[] = [];
  for (const [index, row] of parseOrThrow(z.array(rowSchema), document).entries()) {
    const source = sourceOf(child(document, index));
    const { domain: name, ...settings } = row.suite;
    const entry = entries.find(({ manifest }) => manifest.name === name);
    const names = entries.map(({ manifest }) => manifest.name);
    if (entry === undefined)
      throw new InputError({ ...source, message: `there is no domain "${name}"`, remedy: suggest(name, names) });

    const domain = await entry.load();
    const suite = {
      name: 'labelled',
      document: locate({ ...row.suite, cases: [row.case] }, source),
      settings: locate(settings, source) as Located<JsonObject>,
      cases: [locate(row.case, source)],
    };
    const [draft] = await domain.load(suite, context);
    if (draft === undefined) continue;
    const testCase: Case = { ...draft, id: `${row.kind}/${index}`, index, domain: name, tags: [], groups: [] };
    samples.push({ check: row.kind, isRight: row.right === 'pass', domain, testCase, assistant: assistantOf(row) });
  }
  context.assertValid();
  return samples;
}

/** A scripted assistant: for each user turn it makes the row's calls, round by round, and then replies. */
export function assistantOf({ turns }: Pick<LabelledRow, 'turns'>): Target {
  return localTarget('labelled replies', () => {
    let [turn, round] = [-1, 0];
    let move: z.output<typeof moveSchema> | undefined;
    return ({ messages }) => {
      const last = messages.at(-1);
      if (last?.role === 'user') {
        const said = last.content.trim();
        const next = turns.findIndex(({ user }, index) => index > turn && user.trim() === said);
        const isAnswer = next === -1 && (said === 'yes' || said === 'no');
        if (!isAnswer) turn = next === -1 ? Math.min(turn + 1, turns.length - 1) : next;
        move = isAnswer ? turns[turn]?.[said] : turns[turn];
        round = 0;
      }
      const calls = move?.rounds?.[round++];
      return calls ? { tool_calls: calls } : (move?.text ?? 'Okay.');
    };
  });
}
