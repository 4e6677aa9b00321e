import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { JsonObject, LoadContext, Located, Tool } from '@rehearse/core';
import { parse } from '@rehearse/corpus';
import { z } from 'zod';

const combination = z.looseObject({
  context_area: z.boolean().nullish(),
  inferred_domains: z.union([z.array(z.string()), z.record(z.string(), z.array(z.string()))]).nullish(),
});

const slot = z.looseObject({ description: z.string().nullish(), required: z.boolean().nullish() });

const intentsSchema = z.record(
  z.string(),
  z.looseObject({
    description: z.string().nullish(),
    slots: z.record(z.string(), slot.nullable()).nullish(),
    // Older releases list only the slots' names.
    slot_combinations: z.record(z.string(), combination.catch({})).nullish(),
  }),
);

export type Intents = z.output<typeof intentsSchema>;

export interface Catalogue {
  intents: Intents;
  tools: Tool[];
}

const TEXT = { type: 'string' };
const NUMERIC_SLOT =
  /^(?:(?:start_)?(?:hours|minutes|seconds)|brightness|position|percentage|temperature|volume_level)$/;

/** From `tests/LANGUAGE/INTENT/` to the repository's root. */
const LEVELS_UP = 3;

const catalogues = new WeakMap<Located, Catalogue | undefined>();

/** Reads the `intents.yaml` that `--tools` names, or else the nearest above a test file. */
export function readCatalogue(testFile: string, context: LoadContext): Catalogue | undefined {
  const above = Array.from({ length: LEVELS_UP + 1 }, (_, up) =>
    join(dirname(testFile), '../'.repeat(up), 'intents.yaml'),
  );
  const path = context.options.tools ?? above.find((file) => existsSync(file));
  if (path === undefined) {
    const message = 'these Home Assistant tests need its intents.yaml, and there is none above them';
    context.error({ file: dirname(testFile), message, remedy: 'put it beside tests/, or name it with --tools' });
    return undefined;
  }
  const document = context.read(path);
  if (document !== undefined && !catalogues.has(document)) {
    const intents = parse(intentsSchema, document, context);
    catalogues.set(document, intents && { intents, tools: Object.keys(intents).map((name) => toolOf(name, intents)) });
  }
  return document && catalogues.get(document);
}

/** Adds slots that a test expects but `intents.yaml` omits, since a model cannot fill a slot that it is not offered. */
export function toolsWith({ intents, tools }: Catalogue, intent: string, slots: readonly string[]): Tool[] {
  const unlisted = slots.filter((name) => !Object.hasOwn(intents[intent]?.slots ?? {}, name));
  if (unlisted.length === 0) return tools;
  return tools.map((tool) => (tool.function.name === intent ? toolOf(intent, intents, unlisted) : tool));
}

function toolOf(name: string, intents: Intents, unlisted: readonly string[] = []): Tool {
  const slots = [...Object.entries(intents[name]?.slots ?? {}), ...unlisted.map((key) => [key, null] as const)];
  const properties = slots.map(([key, about]) => [
    key,
    { ...typeOf(key), description: about?.description ?? undefined },
  ]);
  const required = slots.filter(([, about]) => about?.required).map(([key]) => key);
  const parameters = { type: 'object', properties: Object.fromEntries(properties), required };
  return { type: 'function', function: { name, description: intents[name]?.description ?? undefined, parameters } };
}

/** `intents.yaml` gives no types. */
function typeOf(slotName: string): JsonObject {
  if (slotName === 'volume_step') return { anyOf: [{ type: 'integer' }, { ...TEXT, enum: ['up', 'down'] }] };
  return NUMERIC_SLOT.test(slotName) ? { type: 'number' } : TEXT;
}
