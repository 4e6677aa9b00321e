import { InvalidArgumentError } from 'commander';

/** Only the form is checked here. The platform knows each option's range. */
export function number(text: string): number {
  const value = Number(text.replace(/%$/, ''));
  if (text.trim() === '' || !Number.isFinite(value)) throw new InvalidArgumentError('It must be a number.');
  return value;
}

/** For a flag that may be given more than once. */
export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

export function commaList(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').map((item) => item.trim())];
}

export function numberList(text: string, earlier: number[] = []): number[] {
  return [...earlier, ...commaList(text).map(number)];
}

export function shard(text: string): { index: number; count: number } {
  const [, index, count] = text.match(/^(\d+)\/(\d+)$/) ?? [];
  if (index === undefined) throw new InvalidArgumentError('Write I/N, such as 1/4.');
  return { index: Number(index), count: Number(count) };
}

export function prices(text: string): { input: number; output: number } {
  const [input = -1, output = -1, ...more] = numberList(text);
  if (input < 0 || output < 0 || more.length > 0)
    throw new InvalidArgumentError('Write IN,OUT per million tokens, such as 0.1,0.4.');
  return { input, output };
}

export function onOrOff(text: string): boolean {
  if (text !== 'on' && text !== 'off') throw new InvalidArgumentError('Write on or off.');
  return text === 'on';
}

export function port(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('It must be from 0 to 65535.');
  return Number(text);
}
