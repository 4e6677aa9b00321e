import { styleText } from 'node:util';
// Version 8 takes a tenth of a second to compile its emoji pattern. This is also the version that wrap-ansi uses.
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import type { Fact, Tone } from '../content/facts.js';
import { oneLine } from '../content/printable.js';
import type { Environment, OutputStream } from '../options.js';

export interface Style {
  paint(tone: Tone | 'bold', text: string): string;
  /** Where lines are wrapped. Piped lines never are, so that they can be searched. */
  width: number;
}

const FORMATS = { good: 'green', bad: 'red', warning: 'yellow', faint: 'dim', bold: 'bold' } as const;
const NARROWEST_TEXT = 30;

export function createStyle(color: boolean, width: number = Number.POSITIVE_INFINITY): Style {
  return {
    paint: (tone: Tone | 'bold', text: string): string =>
      color && tone !== 'plain' ? styleText(FORMATS[tone], text, { validateStream: false }) : text,
    width,
  };
}

/** Whether the stream is a screen that may be drawn on. */
export function isInteractive(stream: OutputStream, env: Environment): boolean {
  return stream.isTTY === true && env.TERM !== 'dumb' && !env.NO_COLOR;
}

export function styleFor(stream: OutputStream, env: Environment): Style {
  const forced = env.FORCE_COLOR === undefined ? undefined : !['0', 'false'].includes(env.FORCE_COLOR);
  const color = !env.NO_COLOR && (forced ?? isInteractive(stream, env));
  return createStyle(color, isInteractive(stream, env) && stream.columns ? stream.columns : undefined);
}

export function padding(text: string, width: number): string {
  return ' '.repeat(Math.max(0, width - stringWidth(text)));
}

function wrap(text: string, width: number): string[] {
  return Number.isFinite(width) && width >= NARROWEST_TEXT ? wrapAnsi(text, width).split('\n') : [text];
}

export function heading(title: string, style: Style, tone: Tone = 'plain'): string[] {
  return ['', style.paint('bold', style.paint(tone, oneLine(title)))];
}

export function indent(lines: readonly string[], spaces: number = 2): string[] {
  return lines.map((line) => `${' '.repeat(spaces)}${line}`);
}

/** Labels in one column and their texts in the next. */
export function labelled(facts: readonly (Fact & { tone?: Tone; isCommand?: boolean })[], style: Style): string[] {
  const labelWidth = facts.reduce((widest, { label }) => Math.max(widest, stringWidth(oneLine(label))), 0) + 2;
  return facts.flatMap(({ label, text, tone = 'plain', isCommand }) => {
    const lines = isCommand ? [text] : wrap(oneLine(text), style.width - labelWidth - 6);
    return lines.map((line, index) => {
      const lead = index === 0 ? oneLine(label) : '';
      return `${style.paint('faint', lead)}${padding(lead, labelWidth)}${style.paint(tone, line)}`;
    });
  });
}
