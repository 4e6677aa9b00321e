// Options as a config file or a nightly lane holds them.

import type { JsonObject } from '@rehearse/core';
import { text } from '@rehearse/corpus';
import { pathWithin } from '@rehearse/files';
import { targetSpecSchema } from '@rehearse/targets';
import { z } from 'zod';
import type { RunOption } from './row.js';
import type { RunOptions } from './types.js';
import { optionsFrom } from './values.js';

type OptionFile = RunOption['storedIn'][number];

function numberSchema({ type, min, max, above }: RunOption): z.ZodNumber {
  let schema: z.ZodNumber = type === 'integer' ? z.int() : z.number();
  if (min !== undefined) schema = schema.min(min);
  if (above !== undefined) schema = schema.gt(above);
  return max === undefined ? schema : schema.max(max);
}

function schemaOf(option: RunOption): z.ZodType {
  const word = option.choices ? z.enum(option.choices) : text;
  switch (option.type) {
    case 'switch':
      return z.boolean();
    case 'number':
    case 'integer':
      return numberSchema(option);
    case 'numbers':
      return z.array(numberSchema(option));
    case 'texts':
    case 'names':
    case 'reporters':
      return z.array(word);
    case 'targets':
      return z.union([targetSpecSchema, z.array(targetSpecSchema).min(1)]);
    case 'headers':
      return z.record(z.string(), z.string());
    case 'prices':
      return z.strictObject({ input: z.number().min(0), output: z.number().min(0) });
    default:
      return word;
  }
}

/** The option keys allowed in a config or a lane, as the shape of a zod object. */
export function storedShape(table: readonly RunOption[], place: OptionFile): Record<string, z.ZodType> {
  const stored = table.filter(({ storedIn }) => storedIn.includes(place));
  return Object.fromEntries(stored.map((option) => [option.key, schemaOf(option).describe(option.help).optional()]));
}

/** `stored` must already match `storedShape`. Its relative paths are resolved from `folder`. */
export function storedOptions(table: readonly RunOption[], stored: JsonObject, folder: string): RunOptions {
  return optionsFrom(table, ({ key, type }) => {
    const value = stored[key];
    return type === 'path' && typeof value === 'string' ? pathWithin(folder, value) : value;
  });
}
