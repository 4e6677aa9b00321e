import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

/** Found by the package's name, since a bundle of this code lives elsewhere. */
export function readWeightsFile(name: string): Buffer {
  return readFileSync(createRequire(import.meta.url).resolve(`@rehearse/reading/weights/${name}`));
}
