import type { Repair } from '@rehearse/core';

/** Each kind of repair, and whether an app without it would have lost or mangled a call. */
const AFFECTS_CALLS = {
  call_in_text: true,
  call_in_reasoning: true,
  tool_name: true,
  arguments_object: true,
  arguments_string: true,
  double_encoded: true,
  loose_json: true,
  wrapped_arguments: true,
  coerced_type: true,
  reasoning_in_text: false,
  unmade_call: false,
  markup_in_text: false,
  cut_short: false,
  dropped_output: false,
} as const;

export type NoteRepair = (kind: keyof typeof AFFECTS_CALLS, message: string) => void;

export function noteInto(repairs: Repair[]): NoteRepair {
  return (kind, message): void => void repairs.push({ kind, message, affects_calls: AFFECTS_CALLS[kind] });
}
