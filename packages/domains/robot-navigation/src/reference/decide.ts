import type { JsonObject } from '@rehearse/core';

export function decide(action: JsonObject, explanation: string): string {
  return JSON.stringify({ action, fallback: { if_failed: 'EXPLORE' }, explanation });
}
