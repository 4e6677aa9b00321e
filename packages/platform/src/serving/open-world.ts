import type { Case, Domain, PerformContext, Reply, Target, Tool, World } from '@rehearse/core';
import { playCase } from '@rehearse/runner';
import type { Settings } from '../settings.js';

export interface OpenWorld {
  tools?: Tool[];
  world?: World;
}

/** Plays a case as far as its first request and leaves it waiting there, which gives its world with no assistant. */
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
    // No words are heard, so none of a suite's own routing runs.
    const hear = async (): Promise<string> => '';
    playCase({ ...domain, perform }, testCase, listener, { seed, options, hear }).then(() => resolve({}), reject);
  });
}
