import { existsSync } from 'node:fs';
import { parseOrThrow, readDocument } from '@rehearse/corpus';
import { writeAtomically } from '@rehearse/files';
import type { z } from 'zod';

export function writeJson(file: string, value: unknown): void {
  writeAtomically(file, `${JSON.stringify(value, null, 2)}\n`);
}

export function readJson<Value>(file: string, schema: z.ZodType<Value>): Value | undefined {
  return existsSync(file) ? parseOrThrow(schema, readDocument(file)) : undefined;
}
