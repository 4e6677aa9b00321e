import { basename, relative } from 'node:path';
import type { RunOption } from '@rehearse/platform/options';
import type { Command } from 'commander';

/** Flags left out of the repeat command, because they do not affect how a case is played. */
const NOT_REPEATED = ['--list', '--watch', '--quiet'];

/** The command line that plays this run's cases again, in a form that works from the same folder. */
export function repeatCommand(command: Command, rows: readonly RunOption[], paths: readonly string[] = []): string[] {
  const flags = command.options.flatMap((option) => {
    const name = option.attributeName();
    const value: unknown = command.getOptionValue(name);
    const flag = option.long ?? '';
    const row = rows.find((candidate) => `--${candidate.flag}` === flag);
    if (command.getOptionValueSource(name) !== 'cli' || !(row?.isRepeated ?? !NOT_REPEATED.includes(flag))) return [];
    if (value === true) return [flag];
    return [value].flat().flatMap((item) => [flag, row?.type === 'headers' ? maskHeader(String(item)) : spell(item)]);
  });
  return [...launcher(), ...namesOf(command), ...paths, ...flags];
}

function spell(value: unknown): string {
  return typeof value === 'object' && value !== null ? Object.values(value).join(',') : String(value);
}

function maskHeader(header: string): string {
  return header.includes('${') ? header : header.replace(/:.*/s, ': [redacted]');
}

function namesOf(command: Command): string[] {
  return command.parent ? [...namesOf(command.parent), command.name()] : [];
}

/** How the user starts the command. */
export function launcher(): string[] {
  const script = process.argv[1] ?? 'rehearse';
  if (script.includes('node_modules')) return script.startsWith(process.cwd()) ? ['npx', 'rehearse'] : ['rehearse'];
  if (basename(script) === 'rehearse') return ['rehearse'];
  const nearby = relative('.', script);
  return ['node', nearby.startsWith('..') ? script : nearby];
}
