import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Domain, InputError, type JsonObject, type Starter, suggest, TargetError } from '@rehearse/core';
import { locate, readDocument } from '@rehearse/corpus';
import { writeAtomically } from '@rehearse/files';
import { configJsonSchema, loadProject, optionTable, type ProjectOptions } from './config.js';

async function domainNamed(name: string, options: ProjectOptions): Promise<Domain> {
  const { entries } = await loadProject(options);
  const entry = entries.find(({ manifest }) => manifest.name === name);
  if (entry !== undefined) return entry.load();
  throw new InputError({
    message: `there is no domain "${name}"`,
    remedy: suggest(
      name,
      entries.map(({ manifest }) => manifest.name),
    ),
  });
}

export interface InitOptions extends ProjectOptions {
  folder?: string;
  /** A file, or a running system such as `home-assistant:URL`, to write the suite for. It is only read. */
  from?: string;
  /** Called for each thing that the user should check. */
  onNote?(note: string): void;
}

async function starterFrom(from: string, domain: Domain): Promise<Starter> {
  if (domain.starterFrom === undefined) throw new InputError(`the domain ${domain.name} takes no --from`);
  if (/^https?:/.test(from)) throw new InputError(`--from needs the kind of system first, as in home-assistant:URL`);
  const { snapshotTarget } = await import('@rehearse/targets');
  const surveyed = await snapshotTarget(from).catch((error: unknown) => {
    throw error instanceof TargetError ? new InputError(error.message) : error;
  });
  return domain.starterFrom(surveyed === undefined ? readDocument(from) : locate(surveyed, { file: '--from' }));
}

/** Writes a domain's starter suite, and returns the paths of its files. It never overwrites one. */
export async function init(domainName: string, options: InitOptions = {}): Promise<string[]> {
  const domain = await domainNamed(domainName, options);
  const { files: starter, notes = [] } =
    options.from === undefined ? { files: domain.starter?.() } : await starterFrom(options.from, domain);
  if (starter === undefined) throw new InputError(`the domain ${domainName} has no starter suite`);
  const folder = options.folder ?? join('corpora', domainName);
  const files = Object.entries(starter).map(([name, content]) => ({ file: join(folder, name), content }));
  const taken = files.filter(({ file }) => existsSync(file));
  if (taken.length > 0)
    throw new InputError(
      taken.map(({ file }) => ({ file, message: 'this file exists', remedy: 'name another folder' })),
    );
  for (const { file, content } of files) writeAtomically(file, content, 'the starter suite');
  for (const note of notes) options.onNote?.(note);
  return files.map(({ file }) => file);
}

/** The JSON Schema of a domain's suites, or of the `config`. */
export async function jsonSchemaOf(name: string, options: ProjectOptions = {}): Promise<JsonObject> {
  const schema =
    name === 'config'
      ? configJsonSchema(await optionTable(options))
      : (await domainNamed(name, options)).jsonSchema?.();
  if (schema === undefined) throw new InputError(`the domain ${name} has no JSON Schema`);
  return schema;
}
