import { truncate } from '@rehearse/core';

/** Control characters except tab and line feed, line separators, bidi marks, lone surrogates and non-characters. */
const ACTIVE = /(?![\t\n])[\p{Cc}\p{Cs}\u2028\u2029\u202A-\u202E\u2066-\u2069\uFFFE\uFFFF]/gu;
/** CI runners obey `::name::` at the start of a line, and `##[name]` anywhere in one. */
const RUNNER_COMMAND = /(?<=^[^\S\n]{0,200}:)(?=:)|(?<=##(?:vso|teamcity)?)(?=\[)/gm;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const LONGEST_LINE = 1000;

export function escapeCharacter(character: string): string {
  const code = character.charCodeAt(0);
  return code < 0x80 ? `\\x${code.toString(16).padStart(2, '0')}` : `\\u${code.toString(16).padStart(4, '0')}`;
}

/** Escapes control characters, except line breaks and tabs. */
export function visible(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(ACTIVE, escapeCharacter);
}

/** Spells out whatever a terminal or a CI log would act on, such as `\x1b`. Line breaks and tabs stay. */
export function printable(text: string): string {
  const shown = visible(text);
  return shown.includes('::') || shown.includes('##') ? shown.replace(RUNNER_COMMAND, '\\') : shown;
}

/** Printable, truncated and on one line, so that it cannot be mistaken for a line of the report. */
export function oneLine(text: string, length: number = LONGEST_LINE): string {
  return printable(truncate(text.trim(), length)).replaceAll('\n', '\\n').replaceAll('\t', ' ');
}

/** For the text and the double-quoted attributes of XML and HTML. */
export function escapeMarkup(text: string): string {
  return text.replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);
}
