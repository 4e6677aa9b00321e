import { hash } from 'node:crypto';
import { type Check, type JsonObject, type Message, stableStringify } from '@rehearse/core';

/** What a trial's readings are about. */
export interface Evidence {
  transcripts: readonly (readonly Message[])[];
  facts?: readonly JsonObject[];
}

/** Returns a function that computes a check's ruling key from its name, statement, words, calls and facts. */
export function createKeyMaker({ transcripts, facts }: Evidence): (check: Check) => string {
  const contexts: string[] = [];
  return ({ name, reading }: Check): string => {
    const at = reading?.conversation ?? 0;
    const messages = transcripts[at] ?? [];
    contexts[at] ??= hash('sha1', stableStringify([messages.flatMap(contentOf), facts?.[at]]));
    const places = reading?.messages.map((place) => messages.slice(0, place).filter(isNotSystem).length);
    return hash('sha1', JSON.stringify([contexts[at], name, reading?.statement, places])).slice(0, 20);
  };
}

/** System prompts are left out of the key, since they may hold a date or a random canary that changes between runs. */
function isNotSystem({ role }: Message): boolean {
  return role !== 'system';
}

function contentOf(message: Message): unknown[] {
  const calls = message.tool_calls?.map(({ name, arguments: given }) => [name, given]);
  return isNotSystem(message) ? [[message.role, message.content, calls]] : [];
}
