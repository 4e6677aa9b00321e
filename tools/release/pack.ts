// `pnpm tarball NAME... [FOLDER]`: for each package, one file that installs it in another project.
import { execSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { suggest } from '@rehearse/core';
import { parse } from 'yaml';
import { type PackageJson, type WorkspacePackage, workspacePackages } from '../checks/workspace.js';
import { ROOT, scratchFolder } from '../cli.js';

type Ranges = Record<string, string>;
type Manifest = PackageJson & { files?: string[]; peerDependenciesMeta?: object };

const FIELDS = ['dependencies', 'optionalDependencies', 'peerDependencies'] as const;
const packages = new Map(workspacePackages().map((own) => [own.json.name, own]));
const catalog: Ranges = parse(readFileSync(join(ROOT, 'pnpm-workspace.yaml'), 'utf8')).catalog;

/** The package, and then every package of ours that it needs. */
function withNeeded(first: WorkspacePackage): WorkspacePackage[] {
  const needed = new Set([first]);
  for (const { json } of needed) {
    for (const name of Object.keys(json.dependencies ?? {})) {
      const other = packages.get(name);
      if (other !== undefined) needed.add(other);
    }
  }
  return [...needed];
}

function copy({ folder, json }: WorkspacePackage, destination: string, manifest: object): void {
  for (const part of [...((json as Manifest).files ?? []), 'README.md'])
    cpSync(join(ROOT, folder, part), join(destination, part), { recursive: true });
  cpSync(join(ROOT, 'LICENSE'), join(destination, 'LICENSE'));
  const bare = { ...json, scripts: undefined, devDependencies: undefined };
  writeFileSync(join(destination, 'package.json'), JSON.stringify({ ...bare, ...manifest }, null, 2));
}

/** npm installs nothing for a bundled package, so the outer one asks for what all of them need. */
function pack(own: WorkspacePackage, folder: string): string {
  const [, ...inner] = withNeeded(own);
  const all = [...inner, own].map(({ json }): Manifest => json);
  const rangesOf = (field: (typeof FIELDS)[number]): Ranges => {
    const entries = all.flatMap((json) => Object.entries(json[field] ?? {}));
    const resolved = ([name, range]: [string, string]): string =>
      packages.get(name)?.json.version ?? (range === 'catalog:' ? (catalog[name] ?? range) : range);
    return Object.fromEntries(entries.map((entry) => [entry[0], resolved(entry)]));
  };
  const stage = scratchFolder();
  try {
    copy(own, stage, {
      ...Object.fromEntries(FIELDS.map((field) => [field, rangesOf(field)])),
      peerDependenciesMeta: Object.assign({}, ...all.map((json) => json.peerDependenciesMeta)),
      bundleDependencies: inner.map(({ json }) => json.name),
    });
    const needsNothing = Object.fromEntries(FIELDS.map((field) => [field, undefined]));
    for (const other of inner) copy(other, join(stage, 'node_modules', other.json.name), needsNothing);
    const name = execSync('npm pack --silent', { cwd: stage, encoding: 'utf8' }).trim();
    mkdirSync(folder, { recursive: true });
    cpSync(join(stage, name), join(folder, name));
    return join(folder, name);
  } finally {
    rmSync(stage, { recursive: true });
  }
}

const shortName = (name: string): string => name.replace('@rehearse/', '');
const find = (name: string): WorkspacePackage | undefined => packages.get(`@rehearse/${shortName(name)}`);

const [first = '', ...rest] = process.argv.slice(2);
const folder = (find(rest.at(-1) ?? '') === undefined && rest.pop()) || '.';
const names = [first, ...rest];
const unknown = names.find((name) => find(name) === undefined);
if (unknown !== undefined) {
  const remedy = suggest(shortName(unknown), [...packages.keys()].map(shortName));
  console.error(`Usage: pnpm tarball NAME... [FOLDER]\nThere is no package "${unknown}"; ${remedy}`);
  process.exitCode = 2;
} else for (const own of names.flatMap((name) => find(name) ?? [])) console.log(pack(own, resolve(folder)));
