import type { Case, Domain, PerformContext, Reply, Target, Tool, World } from '@rehearse/core';
import { playCase } from '@rehearse/runner';
import type { Settings } from '../settings.js';

export interface OpenWorld {
  tools?: Tool[];
  world?: World;
}

/** Gets a case's world without an assistant, by playing the case up to its first request and pausing there. */
export function openWorld(
  domain: Domain,
  testCase: Case,
  { seed, options }: Settings,
  flagUnsafe: PerformContext['flagUnsafe'] = (): void => {},
): Promise<OpenWorld> {
  return new Promise((resolve, reject) => {
    const listener: Target = {
      name: 'no assistant',
      capabilities: { served: true, managesTimeouts: true },
      open: async () => ({
        send({ tools }, { world } = {}): Promise<Reply> {
          resolve({ tools, world });
          return new Promise(() => {});
        },
      }),
    };
    const perform: Domain['perform'] = (played, context) => domain.perform(played, { ...context, flagUnsafe });
    // The utterance is empty, so that no routing code in the suite is triggered.
    const hear = async (): Promise<string> => '';
    playCase({ ...domain, perform }, testCase, listener, { seed, options, hear }).then(() => resolve({}), reject);
  });
}
