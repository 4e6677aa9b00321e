import { InputError } from '@rehearse/core';
import { Composer, CST, isScalar, Lexer, LineCounter, Parser } from 'yaml';
import { LIMITS, mebibytes } from '../limits.js';
import { tooDeep } from './problems.js';
import { specialSpaceIn, syntaxProblem } from './yaml-errors.js';
import { ValueBuilder } from './yaml-values.js';

/** YAML 1.2 with merge keys, so that `on`, `no` and `6:30` stay text. */
export function parseYaml(saved: string, file: string): unknown {
  const text = withPlainIndents(saved);
  if (text.length > LIMITS.yamlBytes) {
    const message = `the file is ${mebibytes(text.length)}, and the limit for YAML is ${mebibytes(LIMITS.yamlBytes)}`;
    throw new InputError({ file, message, remedy: 'use JSONL for a suite of this size' });
  }
  const counter = new LineCounter();
  const lineAt = (offset: number): number => counter.linePos(offset).line;
  const composer = new Composer({ schema: 'core', uniqueKeys: false });
  const documents = [...composer.compose(tokensOf(text, file, counter))];

  const errors = documents.flatMap((document) => [
    ...document.errors,
    ...document.warnings.filter((warning) => warning.code === 'TAG_RESOLVE_FAILED'),
  ]);
  if (errors.length > 0) {
    // One syntax mistake causes many errors on its line, so keep only the first.
    const byLine = new Map(errors.toReversed().map((error) => [lineAt(error.pos[0]), error]));
    const problems = [...byLine].map(([line, error]) => syntaxProblem(error, file, line)).reverse();
    throw new InputError(specialSpaceIn(text, file, problems[0]?.line ?? 1) ?? problems.slice(0, 20));
  }

  const [first, second] = documents.filter(({ contents }) => !(isScalar(contents) && contents.source === ''));
  if (second !== undefined) {
    const message = 'a second YAML document starts here';
    throw new InputError({
      file,
      line: lineAt(second.range[0]),
      message,
      remedy: 'remove the "---", or split the file',
    });
  }
  return new ValueBuilder(file, lineAt).build(first?.contents ?? null);
}

/** YAML that was copied from a web page has no-break spaces in its layout, which would become part of its keys. */
function withPlainIndents(text: string): string {
  if (!/^ *(?:\u00a0[ \u00a0]*(?:-|[\w-]+:)\s|(?:- )?[a-z_]+:\u00a0)/m.test(text)) return text;
  return text.replace(/^[ \u00a0-]+(?:[\w-]+:\u00a0+)?/gm, (indent) => indent.replaceAll('\u00a0', ' '));
}

/** Feeds the parser by hand, to refuse deep nesting before it costs time or the stack. */
function* tokensOf(text: string, file: string, counter: LineCounter): Generator<CST.Token> {
  const parser = new Parser(counter.addNewLine);
  counter.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > LIMITS.depth + 2 && CST.isCollection(parser.stack.at(-1))) {
      throw tooDeep({ file, line: counter.linePos(parser.offset).line });
    }
  }
  yield* parser.end();
}
