import { z } from 'zod';

/** A date and a time of day, as a clock in one place shows them. */
export interface Moment {
  /** `2026-01-15T18:30:00+01:00` */
  iso: string;
  date: string;
  time: string;
  /** `+01:00` */
  offset: string;
  /** `UTC+01:00`, or `UTC` */
  zone: string;
  weekday: string;
  epochMs: number;
}

const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];
const ISO_8601 = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?(?:\.\d+)? ?(Z|[+-]\d\d(?::?\d\d)?)?)?$/i;

/** Reads `2026-01-15`, `2026-01-15 18:30` or `2026-01-15T18:30:00+01:00`. The machine's time zone plays no part. */
export function readMoment(text: string, defaultOffset: string = '+00:00'): Moment | undefined {
  const [, date, clock = '00:00', seconds = ':00', given = defaultOffset] = ISO_8601.exec(text.trim()) ?? [];
  if (date === undefined) return undefined;
  const offset = /^z$/i.test(given) ? '+00:00' : `${given.slice(0, 3)}:${given.slice(3).replace(':', '') || '00'}`;
  const time = clock + seconds;
  const iso = `${date}T${time}${offset}`;
  const day = new Date(`${date}T${time}Z`);
  const epochMs = Date.parse(iso);
  // Date rolls 30 February over into March.
  if (Number.isNaN(epochMs) || !day.toISOString().startsWith(date)) return undefined;
  const zone = offset === '+00:00' ? 'UTC' : `UTC${offset}`;
  return { iso, date, time, offset, zone, weekday: WEEKDAYS[day.getUTCDay()] ?? '', epochMs };
}

/** The `now` of a suite or a case. */
export const momentSchema: z.ZodType<string> = z
  .string()
  .refine((text) => readMoment(text) !== undefined, 'must be a date and time such as 2026-01-15T18:30+01:00')
  .describe('The date and time at which the case is played. With no offset, it is in UTC.');

/** The line that tells a model the time. */
export function describeMoment({ weekday, date, time, zone }: Moment): string {
  return `It is now ${weekday}, ${date}, ${time} (${zone}).`;
}
