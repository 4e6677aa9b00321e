import type { Problem } from '@rehearse/core';
import type { YAMLError } from 'yaml';

const REMEDIES: Partial<Record<YAMLError['code'], string>> = {
  TAB_AS_INDENT: 'indent with spaces',
  BLOCK_AS_IMPLICIT_KEY: 'put text that holds ": " in quotes, or check the indentation',
  BAD_INDENT: 'check the indentation, and that every bracket is closed',
  TAG_RESOLVE_FAILED: 'put text that starts with "!" in quotes',
};

/** Characters that look like a space in an editor, and that the parser's own message does not name. */
const SPECIAL_SPACES: readonly [pattern: RegExp, cause: string, remedy: string][] = [
  [/^ *\t\s*\S/, 'the line is indented with a tab', 'indent with spaces'],
  [
    /(?:^[ -]*|:)[\u00a0\u2000-\u200b\u202f\u3000]/,
    'the line has a no-break or other special space',
    'type an ordinary space in its place',
  ],
];

/** The parser's error may be one line before or after the real cause. */
export function specialSpaceIn(text: string, file: string, near: number): Problem | undefined {
  const lines = text.split('\n');
  for (const line of [near, near - 1, near + 1]) {
    const [, cause, remedy] = SPECIAL_SPACES.find(([pattern]) => pattern.test(lines[line - 1] ?? '')) ?? [];
    if (cause !== undefined) return { file, line, message: `not valid YAML: ${cause}`, remedy };
  }
  return undefined;
}

export function syntaxProblem(error: YAMLError, file: string, line: number): Problem {
  const remedy = REMEDIES[error.code] ?? 'check the quotes, brackets and indentation here';
  return { file, line, message: `not valid YAML: ${error.message}`, remedy };
}
