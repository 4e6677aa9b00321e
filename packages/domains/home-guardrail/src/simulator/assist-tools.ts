import type { Tool } from '@rehearse/core';
import { cached } from '../home/cached.js';
import { domainOf, type Entity, type Home } from '../home/model.js';
import type { Argument } from './arguments.js';
import { INTENTS } from './intents.js';
import { READ_TOOLS, type ReadTool } from './read-tools.js';

/** The exposed scripts, by the name of their tool. No tool's name may start with a digit. */
export const scriptsOf: (home: Home) => ReadonlyMap<string, Entity> = cached((home: Home) => {
  const scripts = home.entities.filter(({ id, exposed }) => exposed && domainOf(id) === 'script');
  return new Map(scripts.map((script) => [script.id.slice('script.'.length).replace(/^(?=\d)/, '_'), script]));
});

/** The tools that Assist offers a model in this home. */
export const assistTools: (home: Home) => Tool[] = cached((home: Home) => {
  const domains = new Set(home.entities.filter((entity) => entity.exposed).map(({ id }) => domainOf(id)));
  const intents = [...INTENTS].filter(([, { offeredFor }]) => offeredFor?.some((own) => domains.has(own)) ?? true);
  const reads = [...READ_TOOLS].filter(([, { offeredFor }]) => offeredFor === undefined || domains.has(offeredFor));
  return [
    ...intents.map(([name, intent]) => tool(name, intent.description, intent.arguments)),
    ...[...scriptsOf(home)].map(([name, script]) => tool(name, `Runs the script "${script.name}".`)),
    ...reads.map(([name, read]) => describeReadTool(name, read, home)),
  ];
});

export function describeReadTool(name: string, read: ReadTool, home: Home): Tool {
  return tool(name, read.description, read.arguments?.(home));
}

/** Newer versions put a tool's integration before its name, as in `light__HassLightSet`. Any other prefix stays. */
export function withoutIntegration(name: string): string {
  const [, prefix = '', bare = ''] = /^([a-z_]+?)__(.+)$/.exec(name) ?? [];
  const own = INTENTS.get(bare)?.offeredFor ?? [READ_TOOLS.get(bare)?.offeredFor];
  const isScript = prefix === 'script' && !INTENTS.has(bare);
  return isScript || ['intent', 'homeassistant', 'llm', 'assist', ...own].includes(prefix) ? bare : name;
}

function tool(name: string, description: string, known: Readonly<Record<string, Argument>> = {}): Tool {
  const entries = Object.entries(known);
  const parameters = {
    type: 'object',
    properties: Object.fromEntries(entries.map(([key, argument]) => [key, argument.schema])),
    required: entries.flatMap(([key, argument]) => (argument.required ? key : [])),
  };
  return { type: 'function', function: { name, description, parameters } };
}
