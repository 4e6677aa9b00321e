// A served page sends each ruling to its server. A static page keeps them in the browser until they are downloaded.
import { formatRulings, messageOf, type Ruling, rulingOn } from '@rehearse/core';
import type { ServedVerdict } from '../../src/html/served.js';
import { report, served, updateRun } from '../data.js';
import { html } from '../dom.js';
import { readStored, writeStored } from '../storage.js';
import { readings } from './readings.js';

export type Answer = Ruling['ruling'];

const STORE = `rulings ${report.run.started_at} ${report.run.corpus_hash}`;

function stored(): Map<string, Answer> {
  return new Map(Object.entries(served?.rulings ?? JSON.parse(readStored(STORE) ?? '{}')));
}

let answers = stored();
const listeners: (() => void)[] = [];
let showJudged = (): void => {};
/** Rulings are sent one after another, so that the file ends with the last. */
let sending: Promise<unknown> = Promise.resolve();
let sent = 0;

export const progress = {
  isJudging: false,
  /** Why the last ruling was not saved. */
  unsaved: undefined as string | undefined,
  /** The reading that was last ruled on. */
  key: undefined as string | undefined,
  /** Why the verdict leaves out the rulings. */
  unjudged: served?.problem,
};

export function onRulings(listener: () => void): void {
  listeners.push(listener);
}

export function onJudgedAgain(listener: () => void): void {
  showJudged = listener;
}

function announce(): void {
  for (const listener of listeners) listener();
}

/** A ruling that was passed to the run applies until it is changed here. */
export function answerTo(key: string): Answer {
  if (served !== undefined || answers.has(key)) return answers.get(key) ?? null;
  const person = readings().get(key)?.check.reading?.answers?.person;
  return typeof person === 'boolean' ? (person ? 'right' : 'wrong') : null;
}

/** Saves a ruling, or removes it if null. Resolves to whether it was saved. */
export async function rule(key: string, ruling: Answer): Promise<boolean> {
  if (served === undefined) {
    // Another tab may have ruled meanwhile.
    answers = new Map([...answers, ...stored(), [key, ruling]]);
    const isKept = writeStored(STORE, JSON.stringify(Object.fromEntries(answers)));
    progress.key = key;
    progress.unsaved = isKept
      ? undefined
      : 'This browser stores nothing for the page, so download before you leave it.';
    announce();
    return true;
  }
  const before = answerTo(key);
  answers.set(key, ruling);
  progress.isJudging = true;
  announce();
  const number = ++sent;
  const headers = { 'content-type': 'application/json' };
  const saving = sending.then(() => ask('rulings', { method: 'POST', headers, body: JSON.stringify({ key, ruling }) }));
  const outcome = saving.then(() => undefined, messageOf);
  sending = outcome;
  const failure = await outcome;
  progress.key = key;
  progress.unsaved = failure && `The ruling was not saved: ${failure}`;
  if (failure !== undefined) answers.set(key, before);
  announce();
  if (number === sent) void fetchVerdict(number);
  return failure === undefined;
}

async function ask(path: string, request?: RequestInit): Promise<Response> {
  const response = await fetch(path, request).catch(() => {
    throw new Error('"rehearse review" is no longer running.');
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

async function fetchVerdict(number: number): Promise<void> {
  const judged: ServedVerdict | string = await ask('verdict')
    .then((response) => response.json())
    .catch(messageOf);
  // A later ruling has made a newer request.
  if (number !== sent) return;
  progress.isJudging = false;
  progress.unjudged = typeof judged === 'string' ? judged : judged.problem;
  if (typeof judged !== 'string') {
    answers = new Map(Object.entries(judged.rulings));
    updateRun(judged.report, judged.rows);
    showJudged();
  }
  announce();
}

/** The rulings on this run's readings. */
function rulingEntries(): Ruling[] {
  return [...readings()].flatMap(([key, { row, check }]) => {
    const ruling = answerTo(key);
    return (ruling && rulingOn(row, check, ruling)) ?? [];
  });
}

export function downloadRulings(): void {
  const href = URL.createObjectURL(new Blob([formatRulings(rulingEntries())], { type: 'application/yaml' }));
  html('a', { href, download: 'rulings.yaml' }).click();
}
