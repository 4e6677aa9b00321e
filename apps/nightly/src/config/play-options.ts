import { pathWithin } from '@rehearse/files';
import type { PlayOptions } from '@rehearse/platform';
import { optionsFrom, valueIn } from '@rehearse/platform/options';
import type { Config, Lane } from './schema.js';
import { expand } from './variables.js';

/** An Ollama tag that is pulled again keeps its name, so only its digest shows that the model has changed. */
function targetOf(spec: Lane['target']): Lane['target'] {
  if (typeof spec === 'object' && 'failover' in spec) return { failover: spec.failover.map(targetOf) };
  const settings = typeof spec === 'string' ? { target: spec } : spec;
  const target = expand(settings.target, 'target');
  if (target.startsWith('ollama:')) return { digest: true, ...settings, target };
  return typeof spec === 'string' ? target : { ...settings, target };
}

/** The same for a run in this process, a coordinator and a worker. Shards divide the caps among them. */
export function playOptionsOf(lane: Lane, config: Config, shards: number = 1): PlayOptions {
  const { folder } = config;
  // The minimum pass rate applies to the whole lane, not to a shard, so `gateOf` adds it.
  const { minPassRate: _gate, ...options } = optionsFrom(lane.table, (option) => {
    const value = valueIn(option, lane.options);
    return typeof value === 'string' && ['text', 'helper'].includes(option.type) ? expand(value, option.key) : value;
  });
  const { maxCost, maxTotalTokens } = options;
  return {
    ...options,
    config: lane.config,
    paths: lane.suites.map((path) => pathWithin(folder, path)),
    target: targetOf(lane.target),
    targetFolder: folder,
    maxCost: maxCost && maxCost / shards,
    maxTotalTokens: maxTotalTokens && Math.ceil(maxTotalTokens / shards),
  };
}
