import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError, nearest, type Target } from '@rehearse/core';
import { fingerprint } from '@rehearse/runner';
import type { TargetSpec } from '@rehearse/targets';
import type { TargetChoice } from './options/row.js';
import type { Settings } from './settings.js';

export const REFERENCE = 'reference';

/** A target that is named but not yet started. */
export interface ChosenTarget {
  name: string;
  /** The target, with names from the config replaced by their definitions. */
  choice: TargetChoice;
  /** The folder from which its relative paths are resolved. */
  folder: string;
}

export function isTarget(choice: TargetChoice): choice is Target {
  return typeof choice === 'object' && 'open' in choice;
}

export function chooseTargets(settings: Settings, fallback: readonly string[] = [REFERENCE]): ChosenTarget[] {
  if (settings.target === undefined) return fallback.map((name) => ({ name, choice: name, folder: '.' }));
  const chosen = [settings.target].flat().map((choice) => chooseTarget(choice, settings, settings.targetFolder));
  if (chosen.length === 0) throw new InputError('the list of targets is empty');
  const twice = chosen.find(({ name }, position) => chosen.findIndex((other) => other.name === name) < position);
  if (twice !== undefined) {
    throw new InputError({
      message: `the target "${twice.name}" is given twice`,
      remedy: 'name each under "targets" in the config',
    });
  }
  return chosen;
}

export function chooseTarget(choice: TargetChoice, { config }: Settings, folder: string = '.'): ChosenTarget {
  if (isTarget(choice)) return { name: choice.name, choice, folder };
  const isNamed = typeof choice === 'string' && config.targets.has(choice);

  const expand = (spec: TargetSpec, within: readonly string[]): TargetSpec => {
    if (typeof spec !== 'string')
      return 'failover' in spec ? { ...spec, failover: spec.failover.map((link) => expand(link, within)) } : spec;
    if (within.includes(spec))
      throw new InputError({ file: config.file, message: `the target "${spec}" refers to itself` });
    const named = config.targets.get(spec);
    if (named !== undefined) return expand(named, [...within, spec]);
    const close =
      spec === REFERENCE || spec.includes(':') ? undefined : nearest(spec, [...config.targets.keys(), REFERENCE]);
    if (close !== undefined)
      throw new InputError({ message: `there is no target "${spec}"`, remedy: `did you mean "${close}"?` });
    return spec;
  };
  return { name: nameOf(choice), choice: expand(choice, []), folder: isNamed ? config.folder : folder };
}

function nameOf(spec: TargetSpec): string {
  if (typeof spec === 'string') return spec;
  return 'failover' in spec ? `failover(${spec.failover.map(nameOf).join(', ')})` : spec.target;
}

function linksOf(spec: TargetSpec): Exclude<TargetSpec, { failover: unknown }>[] {
  return typeof spec !== 'string' && 'failover' in spec ? spec.failover.flatMap(linksOf) : [spec];
}

/** The target's schemes, such as `openai`, `module` or `reference`. A target object has none. */
export function schemesOf({ choice }: ChosenTarget): string[] {
  return isTarget(choice) ? [] : linksOf(choice).map((link) => nameOf(link).split(':', 1)[0] ?? '');
}

/** The schemes of the servers that a target talks to. */
export function providersOf(chosen: ChosenTarget): string[] {
  return schemesOf(chosen).filter((scheme) => ![REFERENCE, 'module', 'exec'].includes(scheme));
}

/** The words of each `exec:` or `start` command in a target, and the path of each `module:`. */
export function commandsOf({ choice }: ChosenTarget): string[][] {
  if (isTarget(choice)) return [];
  return linksOf(choice).flatMap((link) => {
    const [, scheme, rest = ''] = nameOf(link).match(/^(module|exec):(.*)$/s) ?? [];
    const line = scheme === 'exec' ? rest : typeof link === 'string' ? undefined : link.start;
    if (line === undefined) return scheme === 'module' ? [[rest]] : [];
    return [(line.match(/"[^"]*"|'[^']*'|\S+/g) ?? []).map((word) => word.replace(/^["']|["']$/g, ''))];
  });
}

/** Released journals hash exactly these files, so the list must not change. `programFiles` finds the rest. */
function scriptsOf(chosen: ChosenTarget): string[] {
  const scripts = commandsOf(chosen)
    .flat()
    .filter((word) => /\.([cm]?[jt]s|py|rb|sh|php|pl|lua|go|jar)$/.test(word));
  return scripts.map((word) => resolve(chosen.folder, word)).filter((file) => existsSync(file));
}

/** Changes when the target does. */
export function targetHash(chosen: ChosenTarget, settings: Settings): string {
  const scripts = scriptsOf(chosen).map((file) => readFileSync(file));
  const spec = isTarget(chosen.choice) ? undefined : chosen.choice;
  return fingerprint([chosen.name, spec, scripts, settings.baseUrl, settings.temperature]);
}

/**
 * The target's name in a cassette. A name from the config gets a hash, since it may later mean another model or prompt.
 */
export function cassetteName({ name, choice }: ChosenTarget): string {
  if (isTarget(choice) || choice === name) return name;
  const asked = linksOf(choice).map((link) =>
    typeof link === 'string' ? [link] : [link.target, link.system, link.temperature],
  );
  return `${name} #${fingerprint(asked).slice(0, 8)}`;
}
