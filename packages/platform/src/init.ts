import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Domain, InputError, type JsonObject, suggest } from '@rehearse/core';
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

/** Writes a domain's starter suite, and gives the paths of its files. It never overwrites one. */
export async function init(domainName: string, options: ProjectOptions & { folder?: string } = {}): Promise<string[]> {
  const starter = (await domainNamed(domainName, options)).starter?.();
  if (starter === undefined) throw new InputError(`the domain ${domainName} has no starter suite`);
  const folder = options.folder ?? join('corpora', domainName);
  const files = Object.entries(starter).map(([name, content]) => ({ file: join(folder, name), content }));
  const taken = files.filter(({ file }) => existsSync(file));
  if (taken.length > 0)
    throw new InputError(
      taken.map(({ file }) => ({ file, message: 'this file exists', remedy: 'name another folder' })),
    );
  for (const { file, content } of files) writeAtomically(file, content, 'the starter suite');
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
