import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeJson } from '@rehearse/files';
import { z } from 'zod';
import { readJson } from '../history/files.js';
import { UNSENT } from '../history/lane-history.js';
import { STATUS_WORDS } from '../history/night.js';
import type { Log } from '../log.js';
import type { LaneReport } from './summary.js';

const entriesSchema = z.array(
  z.object({
    lane: z.string(),
    started_at: z.string(),
    status: z.string(),
    message: z.string(),
    changes: z.array(z.string()),
  }),
);
type Entry = z.infer<typeof entriesSchema>[number];

const TIMEOUT_MS = 15_000;
const MOST_UNSENT = 20;
/** Escapes characters so that chat services do not read "<!channel>" or "@all" as a mention of everyone. */
const INERT: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '@': '@\u2060' };

/** Posts only when something has changed. What could not be sent is kept, and goes with the next night's. */
export async function postChanges(url: string, history: string, news: readonly LaneReport[], log: Log): Promise<void> {
  const unsentFile = join(history, UNSENT);
  const fresh = news
    .filter(({ changes }) => changes.length > 0)
    .map(({ lane, night: { started_at, status, message }, changes }) => ({
      lane,
      started_at,
      status,
      message,
      changes,
    }));
  const lanes = [...(readJson(unsentFile, entriesSchema)?.slice(-MOST_UNSENT) ?? []), ...fresh];
  if (lanes.length === 0) return;

  writeJson(unsentFile, lanes);
  const failure = await post(url, { text: textOf(lanes), lanes });
  if (failure === undefined) rmSync(unsentFile);
  else log.warn(`the webhook was not delivered (${failure}); the next night tries again`);
}

function textOf(entries: readonly Entry[]): string {
  const words: Record<string, string> = STATUS_WORDS;
  const text = entries
    .flatMap(({ lane, started_at, status, message, changes }) => [
      `${words[status]} in lane ${lane} on ${started_at.slice(0, 10)}: ${message}`,
      ...changes.map((change) => `• ${change}`),
    ])
    .join('\n')
    .replace(/[&<>@]/g, (character) => INERT[character] ?? character);
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository, GITHUB_RUN_ID: run } = process.env;
  return server && repository && run ? `${text}\n${server}/${repository}/actions/runs/${run}` : text;
}

/** The URL is a secret, so a failure is reported by its code only. */
async function post(url: string, body: unknown): Promise<string | undefined> {
  try {
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
    return response.ok ? undefined : `HTTP ${response.status}`;
  } catch (error) {
    const { cause, name } = error as Error & { cause?: NodeJS.ErrnoException };
    return cause?.code ?? name;
  }
}
