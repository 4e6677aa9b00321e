import { InputError, type Ruling } from '@rehearse/core';
import { parseOrThrow, readDocument, text } from '@rehearse/corpus';
import { z } from 'zod';

const rulingSchema = z.strictObject({
  key: text.pipe(z.string().regex(/^[\da-f]{20}$/, 'must be the key that the run gave this reading')),
  ruling: z.enum(['right', 'wrong']).nullable(),
  check: text.optional(),
  case: text.optional(),
  statement: text.optional(),
  offline: z.enum(['right', 'wrong', 'unclear']).optional(),
  note: text.optional(),
  conversation: z
    .array(
      z.strictObject({
        role: z.enum(['system', 'user', 'assistant', 'tool']),
        content: z.string(),
        judge: z.boolean().optional(),
      }),
    )
    .optional(),
  facts: z.record(z.string(), z.unknown()).optional(),
});

const fileSchema = z.strictObject({ rulings: z.array(rulingSchema).nullable() });

/** Reads every entry, including those with no ruling yet. Throws if two entries contradict each other. */
export function readRulings(file: string): Ruling[] {
  const document = readDocument(file);
  const rulings = document.value === null ? [] : (parseOrThrow(fileSchema, document).rulings ?? []);
  const first = new Map<string, number>();
  for (const [at, { key, ruling }] of rulings.entries()) {
    if (ruling === null) continue;
    const earlier = first.get(key) ?? at;
    first.set(key, earlier);
    if (rulings[earlier]?.ruling === ruling) continue;
    const message = `this ruling contradicts the one on line ${document.lineOf(['rulings', earlier])}`;
    throw new InputError({ file, line: document.lineOf(['rulings', at]), message, remedy: 'keep one of them' });
  }
  return rulings;
}

/** Maps each reading's key to whether a person ruled that its statement holds. */
export function rulingsIn(file: string | undefined): Map<string, boolean> {
  const ruled = file === undefined ? [] : readRulings(file).filter(({ ruling }) => ruling !== null);
  return new Map(ruled.map(({ key, ruling }) => [key, ruling === 'right']));
}
