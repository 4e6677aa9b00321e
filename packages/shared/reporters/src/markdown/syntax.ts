import type { Fact } from '../content/facts.js';
import { oneLine } from '../content/printable.js';

/** Markup, an underscore outside a word, the start of a list, and what would make a bare address a link. */
const MARKUP =
  /[\\`*[\]|~#$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[-+=]|(?<=^\d{1,9})[.)](?= |$)|:(?=\/\/)|(?<=www)\./giu;
/** The joiner keeps "@name" from notifying anyone. */
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '@': '@&#8288;' };

/** Escapes text to one line of literal Markdown, safe in a paragraph, a heading or a table cell. */
export function escapeMarkdown(text: string, length?: number): string {
  return oneLine(text, length)
    .replace(MARKUP, '\\$&')
    .replace(/[&<>@]/g, (character) => ENTITIES[character] ?? character);
}

function codeSpan(text: string): string {
  const fence = '`'.repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0) + 1);
  return fence.length > 1 ? `${fence} ${text} ${fence}` : `${fence}${text}${fence}`;
}

export function factList(facts: readonly (Fact & { isCommand?: boolean })[]): string {
  return facts
    .map(
      ({ label, text, isCommand }) =>
        `- **${escapeMarkdown(label)}:** ${isCommand ? codeSpan(text) : escapeMarkdown(text)}`,
    )
    .join('\n');
}

export function bulletList(items: readonly string[], depth: number = 0): string {
  return items.map((item) => `${'  '.repeat(depth)}- ${escapeMarkdown(item)}`).join('\n');
}
