import type { ToolCall } from '@rehearse/core';
import { type Fields, show } from '../values/matcher.js';

export interface ExpectedCall {
  tool: string;
  /** Arguments that are not listed may have any value. */
  args?: Fields;
  /** Two arguments whose values may change places, as the terms of a sum. */
  interchangeable?: readonly [string, string];
  /** It may be made more than once. Each repeat must match too. */
  repeatable?: boolean;
}

export type MismatchKind =
  | 'wrong_command'
  | 'missing_call'
  | 'extra_call'
  | 'forbidden_call'
  | 'wrong_order'
  | 'wrong_parameters'
  | 'missing_parameters'
  | 'invented_parameters'
  | 'malformed_arguments';

export interface Mismatch {
  kind: MismatchKind;
  message: string;
  /** The argument at fault, if it is one. */
  argument?: string;
}

/** `set_timer(duration_seconds: 600)`, for a call that was made or one that is expected. */
export function formatCall(call: ToolCall | ExpectedCall): string {
  const [name, args] = 'tool' in call ? [call.tool, call.args] : [call.name, call.arguments];
  if ('malformed' in call && call.malformed) return `${name}(${show(call.raw_arguments ?? '…')})`;
  const listed = Object.entries(args ?? {}).map(([key, value]) => `${key}: ${show(value)}`);
  return `${name}(${listed.join(', ')})`;
}
