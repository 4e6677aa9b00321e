import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '@rehearse/platform';
import { encodeWav } from '@rehearse/speech';
import { expect, test } from 'vitest';
import { scratchFolder } from '../cli.js';

// The first release recorded this cassette, and it is never written again. It knows the recording by the digest of its
// bytes, so this also shows that a WAV is still written as it was then.
function replay(level: number) {
  const folder = scratchFolder();
  cpSync(join(import.meta.dirname, 'fixtures/speech-first-release'), folder, { recursive: true });
  const samples = new Float32Array(2205).map((_zero, at) => (level * ((at % 50) - 25)) / 32);
  writeFileSync(join(folder, 'pause.wav'), encodeWav({ rate: 22_050, samples }));
  return run({
    paths: [join(folder, 'suite.yaml')],
    config: false,
    outDir: join(folder, 'out'),
    replay: join(folder, 'cassette.jsonl'),
    full: true,
    speech: { speeds: [1, 1.3], snr: [20] },
  });
}

test('a speech cassette of the first release replays, and misses once its recording changes', async () => {
  expect((await replay(1)).summary).toMatchObject({ total: 2, passed: 2 });
  expect((await replay(0.5)).summary).toMatchObject({ total: 2, passed: 1, errored: 1 });
});
