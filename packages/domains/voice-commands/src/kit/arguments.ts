import type { JsonObject } from '@rehearse/core';
import { z } from 'zod';
import type { InvalidArgument } from './types.js';

export class MissingParamsError extends Error {
  override readonly name: string = 'MissingParamsError';

  constructor(readonly params: readonly string[]) {
    super(`Missing required params: ${params.join(', ')}`);
  }
}

/** The schema as a model gets it. What has a default is not required of the model. */
export function parametersSchema(schema: z.ZodObject): JsonObject {
  const { $schema: _dialect, ...parameters } = z.toJSONSchema(schema, {
    io: 'input',
    override({ jsonSchema }): void {
      // zod spells out the range of safe integers, which is only noise in a prompt.
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  return parameters;
}

export function withDefaults(schema: z.ZodObject, args: JsonObject): JsonObject {
  const defaults = Object.entries(schema.shape)
    .filter(([key]) => args[key] === undefined)
    .map(([key, field]): [string, unknown] => [key, z.safeParse(field, undefined).data])
    .filter(([, value]) => value !== undefined);
  return { ...args, ...Object.fromEntries(defaults) };
}

/** A missing argument throws, since that is the host's bug. An invalid one is returned, so that the model can retry. */
export function checkArguments<Schema extends z.ZodObject>(
  schema: Schema,
  given: JsonObject,
): { args: z.output<Schema> } | { invalid: InvalidArgument[] } {
  const accepts = (key: string, value: unknown): boolean =>
    !Object.hasOwn(schema.shape, key) || z.safeParse(schema.shape[key], value).success;
  // Models write null for what they leave out.
  const args = Object.fromEntries(Object.entries(given).filter(([key, value]) => value !== null || accepts(key, null)));
  const missing = Object.keys(schema.shape).filter((key) => args[key] === undefined && !accepts(key, undefined));
  if (missing.length > 0) throw new MissingParamsError(missing);

  const parsed = schema.safeParse(args);
  if (parsed.success) return { args: parsed.data };
  return {
    invalid: parsed.error.issues.map((issue) => ({
      param: issue.path.join('.'),
      message: issue.message,
      ...(issue.code === 'invalid_value' && { validValues: issue.values }),
    })),
  };
}
