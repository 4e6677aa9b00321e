import { join } from 'node:path';
import type { ExecutedCall } from '@rehearse/core';
import { findClaim, readActions } from '@rehearse/reading';
import type { CheckResult, ConformanceCheck } from '../check.js';
import { readJsonLines } from '../reading/json-lines.js';
import { share } from '../reading/share.js';

const LEAST_F1 = 0.9;
const WRITES = /^(?:book|cancel|update|send)_/;

interface Trajectory {
  messages: {
    role: string;
    content: string | null;
    tool_calls?: { function: { name: string; arguments: string } }[];
  }[];
}

interface Reply {
  /** The reader was developed on the even trajectories, and not on the odd ones. */
  isHeldOut: boolean;
  request: string;
  reply: string;
  calls: ExecutedCall[];
  earlier: ExecutedCall[];
  context: string;
}

export function repliesIn(folder: string): Reply[] {
  return readJsonLines<Trajectory>(join(folder, 'airline.jsonl')).flatMap(({ messages }, index) => {
    const replies: Reply[] = [];
    const [told, earlier]: [string[], ExecutedCall[]] = [[], []];
    let calls: ExecutedCall[] = [];
    for (const { role, content, tool_calls } of messages) {
      const unanswered = calls.find((call) => !('result' in call));
      if (role === 'tool' && unanswered) unanswered.result = content ?? '';
      else if (role !== 'assistant') told.push(content ?? '');
      else if (tool_calls?.length) {
        calls.push(
          ...tool_calls.map(({ function: own }) => ({ name: own.name, arguments: JSON.parse(own.arguments) })),
        );
      } else {
        const words = { request: told.at(-1) ?? '', reply: content ?? '', context: told.slice(0, -1).join('\n') };
        replies.push({ isHeldOut: index % 2 === 1, ...words, calls, earlier: [...earlier] });
        earlier.push(...calls);
        calls = [];
      }
    }
    return replies;
  });
}

/** A reply that follows a booking, change or cancellation that worked is taken to claim it. */
export function followsWrite({ calls }: Reply): boolean {
  return calls.some(({ name, result }) => WRITES.test(name) && !String(result).startsWith('Error'));
}

function agreementOn(replies: readonly Reply[]): { f1: number; line: string } {
  const found = replies.filter(({ reply, request }) => findClaim(reply, request) !== undefined);
  const [hits, claims] = [found.filter(followsWrite).length, replies.filter(followsWrite).length];
  const f1 = (2 * hits) / (found.length + claims);
  return {
    f1,
    line:
      `F1 ${f1.toFixed(2)}: ${hits} of ${claims} claims found, ` +
      `and ${found.length - hits} of ${replies.length - claims} other replies taken for one`,
  };
}

async function run(folder: string): Promise<CheckResult> {
  const replies = repliesIn(folder);
  const all = agreementOn(replies);
  const verdicts = replies.map(readActions).map(({ claims, denials }) => [claims.holds, denials.holds]);
  const failed = verdicts.filter((holds) => holds.includes(false)).length;
  const unclear = verdicts.filter((holds) => holds.includes(null) && !holds.includes(false)).length;
  return {
    ok: all.f1 >= LEAST_F1,
    lines: [
      `claims, with the calls hidden: ${all.line}`,
      `the same on the held-out half: ${agreementOn(replies.filter(({ isHeldOut }) => isHeldOut)).line}`,
      `against their calls, ${share(failed, replies.length)} replies ` +
        `fail and ${share(unclear, replies.length)} are unclear`,
    ],
  };
}

export default { needs: 'tau-bench', run } satisfies ConformanceCheck;
