import type { Row } from '@rehearse/core';
import { digestOf, noticesOf } from '../../src/content/digest.js';
import { derived, report, rows } from '../data.js';

/** Errors, skips and warnings, grouped by message, each group with all its rows. */
export const notices = derived(() => noticesOf(digestOf(report, rows, 0, Number.POSITIVE_INFINITY)));

/** Undefined when no group has this message. */
export function isInNotice(message: string): ((row: Row) => boolean) | undefined {
  const groups = notices().flatMap((notice) => notice.groups.filter((group) => group.message === message));
  const members = new Set(groups.flatMap((group) => group.rows));
  return members.size === 0 ? undefined : (row) => members.has(row);
}
