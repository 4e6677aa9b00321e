import { type Passage, passageOf } from './passage.js';

export type Topics = Pick<ReadonlySet<string>, 'has'>;

/** A reply, and what it answers. */
export interface Exchange {
  reply: Passage;
  user: Passage;
}

export function exchangeOf(reply: string, user: string = ''): Exchange {
  return { reply: passageOf(reply), user: passageOf(user) };
}
