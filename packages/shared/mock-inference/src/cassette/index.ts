import { createRedactor, secretsIn } from '@rehearse/core';
import { Player } from './player.js';
import { Recorder } from './recorder.js';
import type { Cassette, CassetteOptions } from './types.js';

export type { Cassette, CassetteOptions };

export async function openCassette(file: string, options: CassetteOptions): Promise<Cassette> {
  const redact = options.redact ?? createRedactor(secretsIn(process.env));
  return options.mode === 'record' ? new Recorder(file, redact, options) : new Player(file, redact);
}
