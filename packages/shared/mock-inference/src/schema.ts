import { InputError, messageOf } from '@rehearse/core';
import { z } from 'zod';
import { toDotPath } from 'zod/v4/core';
import { FAULT_KINDS, type Script } from './script.js';

/** The longest wait that a timer can hold. */
const LONGEST_MS = 2 ** 31 - 1;
const milliseconds = z.number().min(0).max(LONGEST_MS);
const count = z.int().min(1);
const name = z.string().min(1);

const expression = name.check((context) => {
  try {
    new RegExp(context.value, 'i');
  } catch (error) {
    context.issues.push({ code: 'custom', input: context.value, message: messageOf(error), continue: true });
  }
});
const patternObject = z
  .strictObject({ equals: z.string().optional(), matches: expression.optional() })
  .refine((given) => Object.keys(given).length === 1, 'needs either "equals" or "matches"');

/** A script in code may also hold regular expressions and functions, which a file's errors should not suggest. */
function schemasFor(inCode: boolean): { script: z.ZodType; rule: z.ZodType; fault: z.ZodType } {
  const expressions = inCode ? [z.instanceof(RegExp)] : [];
  const functions = inCode ? [z.custom((value) => typeof value === 'function')] : [];
  const pattern = z.union([name, ...expressions, patternObject]).optional();
  const conditions = z.strictObject({
    user: pattern,
    system: pattern,
    after_tool: z.union([z.boolean(), name]).optional(),
    result: pattern,
    offers: name.optional(),
    turn: count.optional(),
    model: name.optional(),
    provider: name.optional(),
  });
  const when = z.union([name, ...expressions, ...functions, conditions]).optional();
  const call = z.strictObject({
    id: name.optional(),
    name,
    arguments: z.union([z.record(z.string(), z.unknown()), z.string()]).optional(),
  });
  const reply = z
    .strictObject({
      text: z.string().optional(),
      json: z.unknown().optional(),
      tool_calls: z.array(call).optional(),
      usage: z.strictObject({ input_tokens: z.int().min(0), output_tokens: z.int().min(0) }).optional(),
    })
    .refine(({ text, json }) => text === undefined || json === undefined, 'has both "text" and "json"; keep one');
  const rule = z
    .strictObject({
      name: name.optional(),
      when,
      reply: z.union([z.string(), ...functions, reply]).optional(),
      replies: z
        .array(z.union([z.string(), reply]))
        .min(1)
        .optional(),
      times: count.optional(),
    })
    .refine(
      (given) => (given.reply === undefined) !== (given.replies === undefined),
      'needs either "reply" or "replies"',
    );
  const fault = z
    .strictObject({
      kind: z.enum(FAULT_KINDS),
      when,
      rate: z.number().min(0).max(1).optional(),
      times: count.optional(),
      ms: milliseconds.optional(),
      max_ms: milliseconds.optional(),
      retry_after_ms: milliseconds.optional(),
      status: z.int().min(500).max(599).optional(),
    })
    .refine(({ kind, ms }) => (kind === 'delay') === (ms !== undefined), 'needs "ms" if it is a delay, and only then')
    .refine(
      ({ ms, max_ms }) => max_ms === undefined || max_ms >= (ms ?? Infinity),
      'needs an "ms" no greater than its "max_ms"',
    )
    .refine(
      ({ kind, status }) => kind === 'server_error' || status === undefined,
      'has a "status", which only a server_error takes',
    )
    .refine(
      ({ kind, retry_after_ms }) => kind === 'rate_limit' || retry_after_ms === undefined,
      'has a "retry_after_ms", which only a rate_limit takes',
    );
  const script = z.strictObject({
    rules: z.array(rule).optional(),
    faults: z.array(fault).optional(),
    seed: z.int().optional(),
    models: z.array(name).min(1).optional(),
  });
  return { script, rule, fault };
}

/** Checks a script that was read from a file. */
export const scriptSchema = schemasFor(false).script as z.ZodType<Script>;
const codeSchemas = schemasFor(true);

/** Throws an `InputError` for an invalid script, rule or fault. */
export function validate(part: keyof typeof codeSchemas, value: unknown): void {
  const { error } = codeSchemas[part].safeParse(value);
  if (error !== undefined) throw new InputError(problemsOf(error.issues, [part]).map((message) => ({ message })));
}

function problemsOf(issues: readonly z.core.$ZodIssue[], base: readonly PropertyKey[]): string[] {
  return issues.flatMap((issue) => {
    const path = [...base, ...issue.path];
    // The last branch of each union is the object form, which gives the most useful errors.
    const meant = issue.code === 'invalid_union' ? issue.errors.at(-1) : undefined;
    return meant === undefined ? [`${toDotPath(path)}: ${issue.message}`] : problemsOf(meant, path);
  });
}
