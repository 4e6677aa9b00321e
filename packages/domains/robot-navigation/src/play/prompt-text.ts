import { type Point, round } from '@rehearse/core';

/** The cycles that a prompt looks back on. */
export const HISTORY_LENGTH = 5;

export function place({ x, y }: Point, decimals: number = 2): string {
  return `(${round(x, decimals)}, ${round(y, decimals)})`;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** Empty when there are no lines. */
export function section(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [[`${title}:`, ...lines.map((line) => `  ${line}`)].join('\n')];
}

export function landmarkLines(landmarks: ReadonlyMap<string, Point>): string[] {
  return [...landmarks].map(([name, at]) => `beacon ${oneLine(name)} at ${place(at)}`);
}
