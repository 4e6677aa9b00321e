import type { Readers } from '@rehearse/runner';
import type { Settings } from '../settings.js';
import { rulingsIn } from './rulings-file.js';

export async function readersOf({ options, trustJudge, rulings, unclear }: Settings): Promise<Readers> {
  const addressesJudge = options.judge === undefined ? undefined : (await import('@rehearse/reading')).addressesJudge;
  return { trustJudge, rulings: rulingsIn(rulings), passUnclear: unclear === 'pass', addressesJudge };
}
