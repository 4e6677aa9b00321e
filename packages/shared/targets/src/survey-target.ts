import type { JsonObject } from '@rehearse/core';

const SCHEME = 'home-assistant:';

/** Reads what a running system has in it, and changes nothing there. Nothing for text that names no such system. */
export async function surveyTarget(target: string): Promise<JsonObject | undefined> {
  if (!target.startsWith(SCHEME)) return undefined;
  return (await import('./home-assistant/survey.js')).survey(target.slice(SCHEME.length));
}
