import type { Readers } from '@rehearse/runner';
import type { Settings } from '../settings.js';
import { rulingsIn } from './rulings-file.js';

export async function readersOf({ trustJudge, rulings, unclear }: Settings): Promise<Readers> {
  return { trustJudge, rulings: rulingsIn(rulings), passUnclear: unclear === 'pass' };
}
