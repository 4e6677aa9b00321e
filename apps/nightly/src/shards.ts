import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeJson } from '@rehearse/files';
import { mergeFiles, type RunOptions, writeReport } from '@rehearse/platform';
import { createReporter } from '@rehearse/reporters';
import { z } from 'zod';
import type { Lane } from './config/schema.js';
import { readJson } from './history/files.js';
import { LaneHistory, RESULTS } from './history/lane-history.js';
import { nightSchema } from './history/night.js';
import { type Attempt, type Context, failureOf, gateOf, playLane } from './play-lane.js';

export type Shard = NonNullable<RunOptions['shard']>;

const NOTE = 'shard.json';
/** A shard's metadata. It is written last, so a killed shard has none. */
const shardInfoSchema = z.object({
  index: z.number(),
  count: z.number(),
  started_at: z.string(),
  unplayed: nightSchema.pick({ status: true, exit_code: true, message: true }).optional(),
});
type ShardInfo = z.infer<typeof shardInfoSchema> & { name: string };

/** A shard left over from another night must not stand in for one that was lost tonight. */
const LONGEST_SPREAD_HOURS = 12;

/** Leaves the results for `mergeShards`, and records nothing. */
export async function playShard(lane: Lane, shard: Shard, context: Context): Promise<Attempt> {
  const folder = join(
    new LaneHistory(context.config.history, lane.name).shardsFolder,
    `${shard.index}-of-${shard.count}`,
  );
  const started_at = new Date().toISOString();
  rmSync(folder, { recursive: true, force: true });
  const attempt = await playLane(lane, folder, context, { shard });
  writeJson(join(folder, NOTE), {
    ...shard,
    started_at,
    unplayed: 'unplayed' in attempt ? attempt.unplayed : undefined,
  });
  return attempt;
}

/** Merges the waiting shards into one night in `folder`, and removes them. */
export async function mergeShards(lane: Lane, folder: string, context: Context): Promise<Attempt> {
  const { config, log, failOnSkip, verbose } = context;
  const { shardsFolder } = new LaneHistory(config.history, lane.name);
  try {
    const notes = shardInfosIn(shardsFolder);
    for (const { name } of notes) keepFiles(join(shardsFolder, name), name, folder);
    assertOneNight(notes);
    const skip = notes.every(({ unplayed }) => unplayed?.status === 'skipped') ? notes[0]?.unplayed : undefined;
    if (skip !== undefined) return { unplayed: failOnSkip ? { ...skip, exit_code: 2 } : skip };

    const { index, count, unplayed } = notes.find((note) => note.unplayed) ?? {};
    if (unplayed !== undefined) {
      const message = `shard ${index}/${count}: ${unplayed.message}`;
      return { unplayed: { status: 'no_verdict', exit_code: unplayed.exit_code || 3, message } };
    }
    const files = notes.map(({ name }) => join(shardsFolder, name, RESULTS));
    const { report, rows } = await mergeFiles(files, {
      config: lane.config,
      ...gateOf(lane, config),
    });
    await writeReport(join(folder, RESULTS), report, rows);
    log.say(`\n== ${lane.name}`);
    await (await createReporter('terminal', { verbose })).onRunEnd?.(report, rows);
    return { results: join(folder, RESULTS) };
  } catch (error) {
    return failureOf(error, context);
  } finally {
    // If merging failed, keep the shards' own results as the only record of what happened.
    if (existsSync(shardsFolder) && !existsSync(join(folder, RESULTS))) {
      cpSync(shardsFolder, join(folder, 'shards'), { recursive: true });
    }
    rmSync(shardsFolder, { recursive: true, force: true });
  }
}

function shardInfosIn(folder: string): ShardInfo[] {
  return (existsSync(folder) ? readdirSync(folder).sort() : []).flatMap((name) => {
    const note = readJson(join(folder, name, NOTE), shardInfoSchema);
    return note === undefined ? [] : [{ ...note, name }];
  });
}

function keepFiles(shard: string, name: string, night: string): void {
  for (const [from, to] of Object.entries({ attachments: 'attachments', 'stack.log': `stack-${name}.log` })) {
    if (existsSync(join(shard, from))) cpSync(join(shard, from), join(night, to), { recursive: true });
  }
}

function assertOneNight(notes: readonly ShardInfo[]): void {
  const count = notes[0]?.count;
  if (count === undefined) throw new Error('there is no shard to merge');
  const missing = Array.from({ length: count }, (_, at) => at + 1).find(
    (at) => !notes.some(({ index }) => index === at),
  );
  if (missing !== undefined) throw new Error(`shard ${missing}/${count} is missing`);
  const starts = notes.map(({ started_at }) => Date.parse(started_at));
  if (Math.max(...starts) - Math.min(...starts) > LONGEST_SPREAD_HOURS * 3_600_000) {
    throw new Error(`the shards began more than ${LONGEST_SPREAD_HOURS} hours apart, so they are not one night's`);
  }
}
