import type { JsonObject } from '@rehearse/core';
import { CallFailure } from './failure.js';

const DECIMAL = /^\s*[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?\s*$/i;

/** One argument of a tool: what a model is told of it, and how Home Assistant reads it. */
export interface Argument {
  schema: JsonObject;
  required?: boolean;
  /** Returns undefined for an invalid value. */
  read(value: unknown): unknown;
}

/** A text argument. Numbers and booleans are converted to text. */
export function anyText(description: string): Argument {
  return {
    schema: { type: 'string', description },
    read: (value) => (['string', 'number', 'boolean'].includes(typeof value) ? String(value) : undefined),
  };
}

/** Text that is not blank. */
export function words(description: string): Argument {
  const { schema, read } = anyText(description);
  return { schema, read: (value) => (String(read(value) ?? '').trim() === '' ? undefined : read(value)) };
}

export function oneOf(options: readonly string[], description: string): Argument {
  return {
    schema: { type: 'string', enum: options, description },
    read: (value) => options.find((item) => item === value),
  };
}

/** A list argument. A single item is treated as a list of one. */
export function listOf(item: Argument): Argument {
  const { description, ...items } = item.schema;
  return {
    schema: { type: 'array', items, description },
    read(value: unknown): unknown {
      const read = [value ?? []].flat().map(item.read);
      return read.includes(undefined) ? undefined : read;
    },
  };
}

export function flag(description: string): Argument {
  const meanings = new Map(Object.entries({ true: true, on: true, yes: true, false: false, off: false, no: false }));
  return { schema: { type: 'boolean', description }, read: (value) => meanings.get(String(value).toLowerCase()) };
}

export function decimal(description: string, minimum: number = -Infinity, maximum: number = Infinity): Argument {
  return {
    schema: { type: 'number', description },
    read(value: unknown): unknown {
      const isNumeric = typeof value === 'boolean' || (typeof value === 'string' && DECIMAL.test(value));
      const number = isNumeric ? Number(value) : value;
      return Number.isFinite(number) && Number(number) >= minimum && Number(number) <= maximum ? number : undefined;
    },
  };
}

/** An integer argument. A fractional number is truncated, but fractional text is refused. */
export function whole(description: string, minimum: number = 0, maximum: number = 100): Argument {
  return {
    schema: { type: 'integer', minimum, ...(maximum < Infinity && { maximum }), description },
    read(value: unknown): unknown {
      if (typeof value === 'string' && /[.e]/i.test(value)) return undefined;
      const number = Math.trunc(Number(decimal(description).read(value)));
      return number >= minimum && number <= maximum ? number : undefined;
    },
  };
}

export function required(argument: Argument): Argument {
  return { ...argument, required: true };
}

/** Unknown arguments are ignored, as in Home Assistant. */
export function readArguments(known: Readonly<Record<string, Argument>>, given: JsonObject): JsonObject {
  const read: JsonObject = {};
  for (const [name, argument] of Object.entries(known)) {
    if (given[name] === undefined) {
      if (argument.required) throw new CallFailure('InvalidSlotInfo', `The argument "${name}" is required.`);
      continue;
    }
    read[name] = argument.read(given[name]);
    if (read[name] !== undefined) continue;
    const { description: _description, ...shape } = argument.schema;
    throw new CallFailure(
      'InvalidSlotInfo',
      `The argument "${name}" is not valid; it must fit ${JSON.stringify(shape)}.`,
    );
  }
  return read;
}
