import { readFileSync } from 'node:fs';

export function readJsonLines<Row>(file: string): Row[] {
  const lines = readFileSync(file, 'utf8').split('\n');
  return lines.filter((line) => line.trim()).map((line): Row => JSON.parse(line));
}
