import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError, type KeyPath, type Problem, suggest } from '@rehearse/core';
import { parseOrThrow, readDocument } from '@rehearse/corpus';
import { pathWithin } from '@rehearse/files';
import { optionTable, storedOptions } from '@rehearse/platform/options';
import { type Config, configSchema, type Lane, outlineSchema } from './schema.js';
import { expand, unsetIn } from './variables.js';

/** `names` narrows the lanes. A webhook whose variable is unset stays as it is written. */
export async function loadConfig(file: string, names: readonly string[] = []): Promise<Config> {
  const document = readDocument(file);
  const folder = dirname(file);
  const projects = await Promise.all(
    parseOrThrow(outlineSchema, document).lanes.map((lane) => projectOf(lane.config, folder)),
  );
  const config = parseOrThrow(configSchema(projects.flatMap(({ table }) => table)), document);
  const problems: Problem[] = [];
  const refuse = (path: KeyPath, message: string, remedy?: string): void =>
    void problems.push({ file, line: document.lineOf(path), message, remedy });

  const { webhook, queue } = config;
  const lanes = config.lanes.map((lane, index): Lane => {
    const project = projects[index] as Project;
    const isOwn = (key: string): boolean => project.table.some((option) => option.key === key);
    const foreign = projects.flatMap(({ table }) => table).find(({ key }) => key in lane && !isOwn(key));
    if (foreign) refuse(['lanes', index, foreign.key], `no domain of this lane has the option "${foreign.key}"`);
    return { ...lane, ...project, options: storedOptions(project.table, lane, folder) };
  });
  for (const [index, { name }] of lanes.entries()) {
    // Compared ignoring case, since on some file systems both lanes would get the same folder.
    const isTaken = lanes.slice(0, index).some((other) => other.name.toLowerCase() === name.toLowerCase());
    if (isTaken) refuse(['lanes', index, 'name'], `two lanes are named "${name}"`, 'give each its own name');
  }
  const known = lanes.map(({ name }) => name);
  for (const name of names.filter((wanted) => !known.includes(wanted))) {
    refuse(['lanes'], `there is no lane "${name}"`, suggest(name, known));
  }
  // Neither value is quoted back, because both are secrets.
  if (!isAddress(webhook, /^https?:$/)) refuse(['webhook'], 'the webhook is not an http or https address');
  if (!isAddress(queue?.url, /^rediss?:$/)) refuse(['queue', 'url'], 'the queue is not a redis or rediss address');
  if (queue !== undefined && queue.wait_s < 2 * queue.takeover_s) {
    refuse(['queue'], 'wait_s would run out before a takeover', 'make it at least twice takeover_s');
  }
  if (problems.length > 0) throw new InputError(problems);

  const isChosen = ({ name }: Lane): boolean => names.length === 0 || names.includes(name);
  return { ...config, file, folder, history: pathWithin(folder, config.history), lanes: lanes.filter(isChosen) };
}

type Project = Pick<Lane, 'config' | 'table'>;

async function projectOf(named: string | undefined, folder: string): Promise<Project> {
  const file = pathWithin(folder, named ?? 'rehearse.config.yaml');
  const config = (named !== undefined || existsSync(file)) && file;
  // An invalid config is reported when its lane is played, so that the other lanes still run.
  return { config, table: await optionTable({ config }).catch(() => optionTable({ config: false })) };
}

function isAddress(text: string | undefined, protocol: RegExp): boolean {
  if (text === undefined || unsetIn(text).length > 0) return true;
  const address = expand(text, 'address');
  return URL.canParse(address) && protocol.test(new URL(address).protocol);
}
