import { existsSync } from 'node:fs';
import { parseOrThrow, readDocument } from '@rehearse/corpus';
import type { z } from 'zod';

export function readJson<Value>(file: string, schema: z.ZodType<Value>): Value | undefined {
  return existsSync(file) ? parseOrThrow(schema, readDocument(file)) : undefined;
}
