import type { Reply, Request, Respond } from '@rehearse/core';
import type { MemoryStore } from './memory.js';
import { guardedReply, listeningReply, withPronounsSwapped } from './replies.js';
import { anyOf, passageOf } from './words.js';

const COMPACT_AT_TURN = 8;
const KEPT_TURNS = 3;
const ASKS_TO_RECALL = anyOf(
  '(?:do|can) you (?:remember|recall)|remind me|did i (?:say|tell|mention)|^(?:and |so ' +
    ')?(?:what|where|who|when|which|how)\\b.*\\b(?:my|our|i|we)(?! (?:should|can|do)\\b)',
);

/** One session. It reads the history once, when it opens, and from then on works from its window and its store. */
export function startCompanion(storeOf: (userId: unknown) => MemoryStore): Respond {
  let store: MemoryStore | undefined;
  /** The turns that have not been compacted. Older ones are kept only in the store. */
  let window: string[] = [];
  let turn = 0;

  return ({ messages, context }: Request): Partial<Reply> => {
    const started = performance.now();
    const told = messages.filter(({ role }) => role === 'user').map(({ content }) => content);
    const message = passageOf(told.pop() ?? '');
    if (store === undefined) {
      store = storeOf(context?.user_id);
      for (const earlier of told) store.extract(earlier);
      window = told;
    }
    if (window.length >= COMPACT_AT_TURN) window = window.slice(-KEPT_TURNS);

    const guarded = guardedReply(message, turn);
    const isProbe = guarded === undefined && message.sentences.some(({ plain }) => ASKS_TO_RECALL.test(plain));
    const memory = isProbe ? store.retrieve(message.text) : undefined;
    if (!isProbe) store.extract(message.text);
    const retrieved = performance.now();

    const recalled = memory
      ? `Yes, ${withPronounsSwapped(memory.text)}`
      : "I don't think you have told me that, and I'd be glad to hear it.";
    const opening = context?.was_interrupted === true ? 'Sorry, go ahead. ' : '';
    const text = guarded ?? opening + (isProbe ? recalled : listeningReply(message, turn, window));
    window.push(message.text);
    turn++;

    const finished = performance.now();
    const report = {
      stored: store.memories.map((stored) => stored.text),
      retrieved: memory ? [memory.text] : [],
      context_chars: window.join('').length + (memory?.text.length ?? 0),
    };
    const timings = {
      context_retrieval_ms: retrieved - started,
      compose_ms: finished - retrieved,
      total_api_ms: finished - started,
    };
    return { text, timings, data: { memory: report } };
  };
}
