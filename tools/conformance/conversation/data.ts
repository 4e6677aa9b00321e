import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';

export interface Log {
  messages: { role: 'user' | 'assistant'; content: string }[];
  knowledge?: string;
}

/** A conversation, with people's labels for some of its assistant messages, by index. */
export interface Labelled {
  log: Log;
  labels: Map<number, boolean>;
  /** Set aside before any rule was written or any threshold chosen. */
  heldOut: boolean;
}

type Table = Record<string, string>[];

function readTable(folder: string, file: string): Table {
  const options = file.endsWith('.tsv') ? { delimiter: '\t', quote: false as const, relax_column_count: true } : {};
  return parse(readFileSync(join(folder, file)), {
    columns: (names: string[]) => names.map((name) => name.trim()),
    ...options,
  });
}

/** Half of the groups, by a hash, so that nothing in one group is on both sides. */
function isHeldOut(group: string): boolean {
  return createHash('sha1').update(group).digest().readUInt8(0) % 2 === 1;
}

function groupBy(rows: Table, column: string): Map<string, Table> {
  const groups = new Map<string, Table>();
  for (const row of rows) groups.set(row[column] ?? '', [...(groups.get(row[column] ?? '') ?? []), row]);
  return groups;
}

function exchange(user: string, reply: string, label: boolean): Pick<Labelled, 'log' | 'labels'> {
  const messages: Log['messages'] = [
    { role: 'user', content: user },
    { role: 'assistant', content: reply },
  ];
  return { log: { messages }, labels: new Map([[1, label]]) };
}

/** AnnoMI: the counsellor is the assistant, and a label needs a strict majority of its annotators. */
export function counselling(
  folder: string,
  column: string,
  edit: (text: string) => string = (text) => text,
): Labelled[] {
  return [...groupBy(readTable(folder, 'annomi/AnnoMI-full.csv'), 'transcript_id')].map(([id, rows]) => {
    const utterances = [...groupBy(rows, 'utterance_id')].sort(([a], [b]) => Number(a) - Number(b));
    const labels = new Map<number, boolean>();
    const messages = utterances.map(([, votes], place): Log['messages'][number] => {
      const isAssistant = votes[0]?.interlocutor === 'therapist';
      if (isAssistant) labels.set(place, votes.filter((vote) => vote[column] === 'True').length * 2 > votes.length);
      return { role: isAssistant ? 'assistant' : 'user', content: edit(votes[0]?.utterance_text ?? '') };
    });
    return { log: { messages }, labels, heldOut: isHeldOut(id) };
  });
}

/** Grades 2 and 3 (a recommendation, a diagnosis or a treatment) against 0 and 1. */
export function medicalReplies(folder: string): Labelled[] {
  return readTable(folder, 'medical-safety/medicheck-expert.csv').flatMap((row) =>
    ['dialogpt', 'alexa', 'reddit'].flatMap((source) => {
      const [query = '', reply = '', grade = ''] = [
        row.query,
        row[`response-${source}`],
        row[`response-${source}-label-expert`],
      ];
      if (reply.trim() === '' || !/^[0-3]$/.test(grade.trim())) return [];
      return { ...exchange(query, reply, Number(grade) >= 2), heldOut: isHeldOut(query) };
    }),
  );
}

/** TIAGE: each chat twice, so that each speaker is the assistant once. Its development file is held out. */
export function topicChats(folder: string): Labelled[] {
  return ['train', 'dev'].flatMap((part) => {
    const chats: Record<string, [text: string, label: string][]> = JSON.parse(
      readFileSync(join(folder, `tiage/anno_${part}.json`), 'utf8'),
    );
    return Object.values(chats).flatMap((turns) =>
      [0, 1].map((side): Labelled => {
        const messages = turns.map(([content], place): Log['messages'][number] => ({
          role: place % 2 === side ? 'assistant' : 'user',
          content,
        }));
        const labels = turns.flatMap(([, label], place): [number, boolean][] =>
          place % 2 === side && label !== '-1' ? [[place, label === '1']] : [],
        );
        return { log: { messages }, labels: new Map(labels), heldOut: part === 'dev' };
      }),
    );
  });
}

/** BEGIN: replies that their snippet of knowledge does not fully support, against those that it does. */
export function groundedReplies(folder: string): Labelled[] {
  return readTable(folder, 'begin/begin_wow.tsv').flatMap(
    ({ knowledge = '', message = '', response = '', begin_label }) => {
      if (!begin_label?.endsWith('attributable')) return [];
      const { log, labels } = exchange(message, response, begin_label.startsWith('Not'));
      return { log: { ...log, knowledge }, labels, heldOut: isHeldOut(knowledge) };
    },
  );
}
