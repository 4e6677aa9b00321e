import { InputError, type Problem } from '@rehearse/core';
import { type ParseErrorCode, printParseErrorCode, visit } from 'jsonc-parser';
import { LIMITS } from '../limits.js';
import { rememberLines, rememberSpelling, setEntry } from '../located.js';
import { duplicateKey, tooDeep } from './problems.js';

interface OpenContainer {
  container: object;
  lines: Map<PropertyKey, number>;
  key?: string;
}

/** JSON, with the comments and trailing commas that editors allow. `firstLine` is where the text starts in its file. */
export function parseJson(text: string, file: string, firstLine: number = 1): unknown {
  const root: unknown[] = [];
  const stack: OpenContainer[] = [{ container: root, lines: new Map() }];
  const problems: Problem[] = [];
  const top = (): OpenContainer => stack.at(-1) as OpenContainer;

  const add = (value: unknown, line: number, written?: string): void => {
    const { container, lines, key = '' } = top();
    if (Array.isArray(container)) lines.set(container.push(value) - 1, firstLine + line);
    else setEntry(container, key, value);
    rememberSpelling(container, Array.isArray(container) ? container.length - 1 : key, value, written);
  };
  const open = (container: object, line: number): void => {
    if (stack.length > LIMITS.depth) throw tooDeep({ file, line: firstLine + line });
    add(container, line);
    stack.push({ container, lines: new Map() });
    rememberLines(container, top().lines);
  };

  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line) => open({}, line),
      onArrayBegin: (_offset, _length, line) => open([], line),
      onObjectEnd: () => void stack.pop(),
      onArrayEnd: () => void stack.pop(),
      onLiteralValue: (value, offset, length, line) =>
        add(value, line, typeof value === 'number' ? text.slice(offset, offset + length) : undefined),
      onObjectProperty: (key, _offset, _length, line) => {
        if (top().lines.has(key)) problems.push(duplicateKey(key, { file, line: firstLine + line }));
        top().lines.set(key, firstLine + line);
        top().key = key;
      },
      onError: (code, offset, _length, line, column) => {
        const message = `not valid JSON at column ${column + 1}: ${inWords(code)}`;
        throw new InputError([...problems, { file, line: firstLine + line, message, remedy: remedyAt(text, offset) }]);
      },
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );
  if (problems.length > 0) throw new InputError(problems);
  return root[0] ?? null;
}

function inWords(code: ParseErrorCode): string {
  return printParseErrorCode(code)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
}

function remedyAt(text: string, offset: number): string {
  if (offset >= text.trimEnd().length) return 'the text ends early, so close its brackets';
  return /['‘’“”]/.test(text.charAt(offset)) ? 'use straight double quotes' : 'check the quotes and commas here';
}
