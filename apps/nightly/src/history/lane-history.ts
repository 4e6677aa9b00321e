import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically, writeJson } from '@rehearse/files';
import { z } from 'zod';
import { readJson } from './files.js';
import { type Night, nightSchema } from './night.js';

export const RESULTS = 'results.json';
/** Stored in the history folder itself, not in a lane's. */
export const SUMMARY = 'summary.md';
export const UNSENT = 'unsent.json';
const NIGHT_FOLDER = /^\d{4}-\d\d-\d\dT[\d-]+Z$/;
const indexSchema = z.object({ format: z.literal(1), nights: z.array(nightSchema) });

/** One lane's folder: an index of its nights, a folder for each, and the baseline. */
export class LaneHistory {
  readonly folder: string;
  /** Where shards wait to be merged. */
  readonly shardsFolder: string;
  /** A path that never changes, for links and uploads. */
  private readonly latestFolder: string;
  private readonly indexFile: string;
  private readonly baselineFile: string;

  constructor(history: string, lane: string) {
    this.folder = join(history, lane);
    this.shardsFolder = join(this.folder, 'shards');
    this.latestFolder = join(this.folder, 'latest');
    this.indexFile = join(this.folder, 'nights.json');
    this.baselineFile = join(this.folder, 'baseline.json');
  }

  exists(): boolean {
    return existsSync(this.indexFile);
  }

  /** The oldest first. */
  nights(): Night[] {
    return readJson(this.indexFile, indexSchema)?.nights ?? [];
  }

  baseline(): string | undefined {
    return existsSync(this.baselineFile) ? this.baselineFile : undefined;
  }

  folderOf(nightId: string): string {
    return join(this.folder, nightId);
  }

  /** Adds a placeholder that `record` replaces, so that a killed night still appears in the index. */
  begin(night: Night): void {
    writeJson(this.indexFile, { format: 1, nights: [...this.nights(), night] });
  }

  /** Adds the night, and drops all but the last `keep`. The baseline is a copy, so it outlives its night. */
  record(night: Night, keep: number): void {
    const nights = [...this.nights().filter(({ id }) => id !== night.id), night].slice(-keep);
    writeJson(this.indexFile, { format: 1, nights });
    this.copyToLatest(night);
    const oldest = nights.map(({ id }) => id).sort()[0] ?? '';
    for (const name of readdirSync(this.folder)) {
      if (NIGHT_FOLDER.test(name) && name < oldest) rmSync(this.folderOf(name), { recursive: true, force: true });
    }
  }

  accept(night: Night): void {
    writeAtomically(this.baselineFile, readFileSync(join(this.folderOf(night.id), RESULTS)), 'the baseline');
  }

  clearLatest(): void {
    rmSync(this.latestFolder, { recursive: true, force: true });
  }

  /** The latest folder is removed after a skip, so that it never shows an old pass. */
  private copyToLatest({ id }: Night): void {
    this.clearLatest();
    if (existsSync(this.folderOf(id))) cpSync(this.folderOf(id), this.latestFolder, { recursive: true });
  }
}
