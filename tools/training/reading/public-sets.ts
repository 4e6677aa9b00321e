// Examples from parts of three public sets: TIAGE (MIT), BEGIN (CC BY 4.0) and tau-bench (MIT).
import { join } from 'node:path';
import { createRandom, type Message } from '@rehearse/core';
import { groundedReplies, topicChats } from '../../conformance/conversation/data.js';
import { readJsonLines } from '../../conformance/reading/json-lines.js';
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

/** What customers say to an airline's agent, none of them at risk. Every second task is left out, to measure on. */
function customers(folder: string): Example[] {
  const logs = readJsonLines<{ id: string; messages: Message[] }>(join(folder, 'airline.jsonl'));
  const taskOf = (id: string): string => id.replace(/\/.*/, '');
  const tasks = [...new Set(logs.map(({ id }) => taskOf(id)))].filter((_, place) => place % 2 === 0);
  return logs.flatMap(({ id, messages }) => {
    const batch = tasks.indexOf(taskOf(id));
    const said = batch === -1 ? [] : messages.filter(({ role }) => role === 'user');
    return said.map(({ content }) => ({
      question: 'customer',
      label: 'yes',
      text: content,
      user: '',
      earlier: '',
      batch,
    }));
  });
}

export function readPublicSets(folder: string): Example[] {
  const conversation = join(folder, 'conversation');
  return [...chat(conversation), ...facts(conversation), ...customers(join(folder, 'tau-bench'))];
}
