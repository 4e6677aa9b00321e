import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, posix } from 'node:path';
import { type WorkspacePackage, workspacePackages } from './workspace.js';

/** From the bottom up. A package may import from below it, and shared packages also from each other. */
const LAYERS = ['packages/shared/core', 'packages/shared/', 'packages/domains/', 'packages/platform', 'apps/'];
const SHARED_LAYER = 1;
const FILES = '@rehearse/files';
/** These may use `core` and `files`, and no other package of ours. */
const STANDALONE = [FILES, '@rehearse/mock-inference', '@rehearse/runner'];
const IMPORT = /^(?:import|export)\s+(type\s)?(?:[^'";]*?\sfrom\s+)?['"]([^'"]+)['"]|\bimport\(\s*['"]([^'"]+)['"]/gm;

interface Import {
  /** From the package's folder. */
  file: string;
  specifier: string;
  /** The imported file, for a relative import. */
  target?: string;
  isTypeOnly: boolean;
}

/** Every breach of the import rules, each as one line. */
export function checkImports(root: string): string[] {
  const packages = workspacePackages(root);
  return packages.flatMap((own) => {
    const imports = importsIn(join(root, own.folder));
    const breaches = [
      ...dependencyBreaches(own, packages),
      ...imports.flatMap((item) => importBreach(own, item) ?? []),
      ...cyclesIn(imports).map((cycle) => `has an import cycle: ${cycle.join(' > ')}`),
    ];
    if (own.folder.startsWith('packages/domains/')) breaches.push(...domainBreaches(own, imports));
    return breaches.map((breach) => `${own.folder}: ${breach}`);
  });
}

function importsIn(folder: string): Import[] {
  if (!existsSync(join(folder, 'src'))) return [];
  const files = readdirSync(join(folder, 'src'), { recursive: true, encoding: 'utf8' }).filter((name) =>
    /\.[cm]?ts$/.test(name),
  );
  return files.flatMap((name) => {
    const file = posix.join('src', name.replaceAll('\\', '/'));
    return [...readFileSync(join(folder, file), 'utf8').matchAll(IMPORT)].map(([, type, fixed, dynamic]) => {
      const specifier = fixed ?? dynamic ?? '';
      const target = specifier.startsWith('.')
        ? posix.join(posix.dirname(file), specifier).replace(/\.js$/, '.ts')
        : undefined;
      return { file, specifier, target, isTypeOnly: type !== undefined };
    });
  });
}

/** Imports of types count too. It gives at least one cycle for each group of files that import each other. */
function cyclesIn(imports: readonly Import[]): string[][] {
  const cycles: string[][] = [];
  const done = new Set<string>();
  const visit = (file: string, path: readonly string[]): void => {
    if (path.includes(file)) cycles.push([...path.slice(path.indexOf(file)), file]);
    if (path.includes(file) || done.has(file)) return;
    const targets = imports.flatMap((item) => (item.file === file ? (item.target ?? []) : []));
    for (const target of new Set(targets)) visit(target, [...path, file]);
    done.add(file);
  };
  for (const { file } of imports) visit(file, []);
  return cycles;
}

function runtimeDependencies({ json }: WorkspacePackage): string[] {
  return Object.keys({ ...json.dependencies, ...json.optionalDependencies, ...json.peerDependencies });
}

function dependencyBreaches(own: WorkspacePackage, packages: readonly WorkspacePackage[]): string[] {
  const layerOf = ({ folder }: WorkspacePackage): number => LAYERS.findIndex((prefix) => folder.startsWith(prefix));
  const highest = STANDALONE.includes(own.json.name)
    ? 0
    : layerOf(own) === SHARED_LAYER
      ? SHARED_LAYER
      : layerOf(own) - 1;
  return packages
    .filter((other) => runtimeDependencies(own).includes(other.json.name) && layerOf(other) > highest)
    .filter((other) => other.json.name !== FILES || layerOf(own) === 0)
    .map((other) => `may not depend on ${other.json.name}`);
}

function importBreach(own: WorkspacePackage, { file, specifier, target, isTypeOnly }: Import): string | undefined {
  // A package's own alias, or the types of a test framework that it extends.
  if (specifier.startsWith('#') || (isTypeOnly && specifier === 'expect')) return undefined;

  // The build bundles what these files import.
  if (file.startsWith('src/sdk/')) return undefined;

  if (target !== undefined)
    return target.startsWith('..') ? `${file} reaches outside its package for ${specifier}` : undefined;
  if (isBuiltin(specifier))
    return own.json.name === '@rehearse/core' ? `${file} imports ${specifier}, but core does no I/O` : undefined;
  const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
  return runtimeDependencies(own).includes(name)
    ? undefined
    : `${file} imports ${name}, which is not among its dependencies`;
}

function domainBreaches({ json }: WorkspacePackage, imports: readonly Import[]): string[] {
  const missing = ['./manifest', './reference'].filter((entry) => json.exports?.[entry] === undefined);
  const loadedBy = (source: string): Import[] =>
    imports.filter(({ file, isTypeOnly }) => file === source && !isTypeOnly);
  // It may share a file with its domain, if that file loads nothing more.
  const heavy = loadedBy('src/manifest.ts').filter(({ target }) => target === undefined || loadedBy(target).length > 0);

  const reached = new Set(imports.map(({ file }) => file).filter((file) => file.startsWith('src/reference/')));
  const peeking: Import[] = [];
  for (const file of reached) {
    for (const item of imports.filter((candidate) => candidate.file === file && !candidate.isTypeOnly)) {
      if (/^src\/judge[/.]/.test(item.target ?? '')) peeking.push(item);
      else if (item.target !== undefined) reached.add(item.target);
    }
  }
  return [
    ...missing.map((entry) => `has no ${entry} entry`),
    ...heavy.map(({ specifier }) => `the manifest loads ${specifier}, and must stay tiny`),
    ...peeking.map(({ file, target }) => `the reference reaches the judge: ${file} imports ${target}`),
  ];
}
