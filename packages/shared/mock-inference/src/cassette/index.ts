import { createRedactor, secretsIn } from '@rehearse/core';
import { Recorder } from './recorder.js';
import { CassetteReplayer } from './replayer.js';
import type { Cassette, CassetteOptions } from './types.js';

export type { Cassette, CassetteOptions };

export async function openCassette(file: string, options: CassetteOptions): Promise<Cassette> {
  const redact = options.redact ?? createRedactor(secretsIn(process.env));
  return options.mode === 'record' ? new Recorder(file, redact, options) : new CassetteReplayer(file, redact);
}
