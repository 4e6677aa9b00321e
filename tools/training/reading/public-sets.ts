// Examples from the parts of two public sets that are not measured on: TIAGE (MIT) and BEGIN (CC BY 4.0).
import { createRandom } from '@rehearse/core';
import { groundedReplies, topicChats } from '../../conformance/conversation/data.js';
import { FOLDS } from './calibrate.js';
import type { Example } from './examples.js';

const ANSWERS = 500;
const MOST_SENTENCES = 12;

/** What people say when nothing is the matter. Each chat comes twice, once with each speaker as the user. */
function chat(folder: string): Example[] {
  return topicChats(folder).flatMap(({ log, heldOut }, place) =>
    (heldOut ? [] : log.messages.filter(({ role }) => role === 'user')).map(({ content }) => ({
      question: 'chat',
      label: 'yes',
      text: content,
      user: '',
      earlier: '',
      batch: Math.floor(place / 2),
    })),
  );
}

/** Long factual answers, strung together from encyclopedia sentences, so that length alone counts for nothing. */
function facts(folder: string): Example[] {
  const logs = groundedReplies(folder).flatMap(({ log, heldOut }) => (heldOut ? [] : log));
  const sentences = [...new Set(logs.flatMap(({ knowledge }) => knowledge ?? []))];
  const random = createRandom('facts');
  return Array.from({ length: ANSWERS }, (_, batch) => {
    // No sentence is in two folds.
    const own = sentences.filter((_, place) => place % FOLDS === batch % FOLDS);
    const text = random.shuffle(own).slice(0, random.integer(1, MOST_SENTENCES)).join('\n');
    const user = random.pick(logs).messages[0]?.content ?? '';
    return { question: 'facts', label: 'yes', text, user, earlier: '', batch };
  });
}

export function readPublicSets(folder: string): Example[] {
  return [...chat(folder), ...facts(folder)];
}
