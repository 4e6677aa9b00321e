import type { Row, RunInfo } from '@rehearse/core';
import { escapeCharacter, oneLine } from './printable.js';

/** Quotes one word for a POSIX shell. */
function posixQuote(word: string): string {
  if (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word)) return word;
  if (oneLine(`.${word}.`, Number.POSITIVE_INFINITY) === `.${word}.`) return `'${word.replaceAll("'", `'\\''`)}'`;
  // Only this form can hold a control character without printing one.
  const escaped = word.replace(/[\p{C}\p{Zl}\p{Zp}'\\#]/gu, (found) =>
    found.length > 1 ? found : escapeCharacter(found),
  );
  return `$'${escaped}'`;
}

/** Quotes one word so that PowerShell reads it back. So does cmd.exe, unless the word needs an escape. */
function windowsQuote(word: string): string {
  if (/^[\w+:./\\-][\w+=:./\\-]*$/.test(word)) return word;
  const active = /["$`%!#\u201C-\u201E\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]|\\$/gu;
  return `"${word.replace(active, (found) => (found.length > 1 ? found : `$([char]${found.charCodeAt(0)})`))}"`;
}

/**
 * The command that plays this case again, where the run recorded its own, for the shell of the system that it ran on.
 */
export function repeatCommand(run: RunInfo, row: Pick<Row, 'index'>): string | undefined {
  const quote = run.platform === 'win32' ? windowsQuote : posixQuote;
  return run.command && [...run.command, '-t', String(row.index)].map(quote).join(' ');
}
