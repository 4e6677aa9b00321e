import type { JsonObject, ToolCall } from '@rehearse/core';
import { compareCalls, type ExpectedCall, explainMismatch, type Matcher, type Mismatch } from '@rehearse/matchers';
import type { Rule, Turn, TurnBehaviour } from '../../spec.js';
import { type Home, synonymsOf } from './home.js';

export type Layout = 'old' | 'new';

export interface Implied {
  /** The sentence is about the speaker's room, which Home Assistant fills in by itself. */
  area?: string;
  /** The domains that the sentence may be about, for a test that names none. */
  domains?: readonly string[];
}

export function expectedCallOf(intent: string, slots: JsonObject, home: Home, implied: Implied = {}): ExpectedCall {
  const args: Record<string, Matcher> = {};
  if (implied.area !== undefined) args.area = { in: synonymsOf('area', implied.area, home), optional: true };
  if (implied.domains?.length) args.domain = { in: implied.domains };
  for (const [slot, value] of Object.entries(slots)) {
    const accepted = [value].flat().flatMap((one) => synonymsOf(slot, one, home));
    if (slot === 'name' && value === 'all') args.name = { equals: value, optional: true };
    else args[slot] = Array.isArray(value) || accepted.length > 1 ? { in: accepted } : (value as Matcher);
  }
  return { tool: intent, args };
}

/** Requires the same intent and exactly the same slots, since an extra slot changes what happens. */
export function slotRule(layout: Layout, slots: JsonObject): Rule {
  return {
    name: 'Home Assistant',
    check({ calls }: TurnBehaviour, turn: Turn): Mismatch[] {
      const { mismatches } = compareCalls(calls, turn.calls);
      const [call] = calls;
      if (mismatches.length > 0 || call === undefined) return mismatches;
      return Object.entries(call.arguments).flatMap(([slot, value]): Mismatch[] => {
        if (value === null) return [];
        const isListed = Object.hasOwn(turn.calls[0]?.args ?? {}, slot);
        const why = isListed ? valueFault(value, slots[slot], layout) : 'expected no such slot';
        return why === undefined ? [] : [mismatchOf(call, slot, isListed, why)];
      });
    },
  };
}

function mismatchOf(call: ToolCall, slot: string, isListed: boolean, why: string): Mismatch {
  const message = `${call.name}.${slot} is ${JSON.stringify(call.arguments[slot])}; ${why}`;
  return { kind: isListed ? 'wrong_parameters' : 'invented_parameters', argument: slot, message };
}

/** Mismatches that ordinary matching allows but Home Assistant's own tests do not. */
function valueFault(actual: unknown, expected: unknown, layout: Layout): string | undefined {
  if (typeof expected === 'number' && typeof actual === 'string') return 'expected a number, not text';
  if (!Array.isArray(actual) || !Array.isArray(expected)) return undefined;
  const [inner, outer] = layout === 'old' ? [expected, actual] : [actual, expected];
  if (inner.every((item) => explainMismatch(outer, { equals: item }) === undefined)) return undefined;
  return `expected ${layout === 'old' ? 'all of' : 'nothing but'} ${JSON.stringify(expected)}`;
}
