import { isObject } from '@rehearse/core';
import { z } from 'zod';
import { processWide } from './process-wide.js';

/** Other spelling → our key. */
export type Aliases = Readonly<Record<string, string>>;

const aliasesBySchema = processWide('aliasesBySchema', new WeakMap<object, Aliases>());
const spellingsByKey = processWide('spellingsByKey', new Map<PropertyKey, Set<string>>());

/** An object schema that also takes other spellings of its keys, such as `voice_command` for `utterance`. */
export function aliased<Schema extends z.ZodObject>(schema: Schema, aliases: Aliases): z.ZodType<z.output<Schema>> {
  aliasesBySchema.set(schema, aliases);
  const pairs = Object.entries(aliases);
  for (const [alias, key] of pairs) spellingsByKey.set(key, (spellingsByKey.get(key) ?? new Set()).add(alias));

  return z.preprocess((input, context) => {
    if (!isObject(input) || !pairs.some(([alias]) => Object.hasOwn(input, alias))) return input;
    const renamed = { ...input };
    for (const [alias, key] of pairs) {
      if (!Object.hasOwn(renamed, alias)) continue;
      if (Object.hasOwn(renamed, key)) {
        context.addIssue({ code: 'custom', path: [alias], message: `means the same as "${key}"; keep one of them` });
      }
      renamed[key] = renamed[alias];
      delete renamed[alias];
    }
    return renamed;
  }, schema);
}

export function aliasesOf(schema: object): Aliases {
  return aliasesBySchema.get(schema) ?? {};
}

/** How the user's object spells one of our keys. */
export function spellingIn(object: object, key: PropertyKey): PropertyKey {
  if (Object.hasOwn(object, key)) return key;
  return [...(spellingsByKey.get(key) ?? [])].find((alias) => Object.hasOwn(object, alias)) ?? key;
}
