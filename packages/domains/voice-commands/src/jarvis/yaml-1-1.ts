import { basename } from 'node:path';
import type { LoadContext, SuiteSource } from '@rehearse/core';
import { parseDocument, visit } from 'yaml';
import { Float } from './python.js';

/** Jarvis reads YAML 1.1, where a bare `on` is true, `6:30` is 390 and `5.0` is not `5`. */
export function readAsYaml11({ document }: SuiteSource, context: LoadContext): unknown[] {
  if (!Array.isArray(document.value) || !/\.ya?ml$/i.test(document.file)) return [];
  const parsed = parseDocument(context.readText(basename(document.file), { file: document.file })?.text ?? '', {
    version: '1.1',
  });
  visit(parsed, {
    Scalar(_key, node): void {
      const source = node.source ?? '';
      // Python's reader does not take a lone y or n for a boolean.
      if (/^[yn]$/i.test(source) || node.value instanceof Date) node.value = source;
      else if (typeof node.value === 'number' && source.includes('.')) node.value = new Float(node.value);
    },
  });
  const cases: unknown = parsed.errors.length === 0 ? parsed.toJS({ maxAliasCount: -1 }) : [];
  return Array.isArray(cases) ? cases : [];
}
