const ZONE = 'America/New_York';
const DAY_MS = 86_400_000;
const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];
const SHIFTS: Readonly<Record<string, number>> = { last: -1, this: 0, next: 1 };

let zoneDates: Intl.DateTimeFormat | undefined;

/** The day in Jarvis's default zone, counted from 1970. */
function dayOf(instant: number): number {
  zoneDates ??= new Intl.DateTimeFormat('en-CA', { timeZone: ZONE });
  return Date.parse(zoneDates.format(instant)) / DAY_MS;
}

/** The days that a `resolved_datetimes` entry stands for: an instant, a date, or a word such as `next_weekend`. */
function daysOf(entry: string, now: number): number[] {
  if (/^\d{4}-\d\d-\d\d/.test(entry)) {
    const instant = /(Z|[+-]\d\d:\d\d)$/.test(entry) ? Date.parse(entry) : Number.NaN;
    return [Number.isNaN(instant) ? Date.parse(entry.slice(0, 10)) / DAY_MS : dayOf(instant)];
  }
  const today = dayOf(now);
  if (/^(today|morning|tonight)$/.test(entry)) return [today];
  if (/^(yesterday|last_night$)/.test(entry)) return [today - 1];
  if (entry.startsWith('tomorrow')) return [today + 1];
  if (entry === 'day_after_tomorrow') return [today + 2];

  const [, which = '', period = ''] = /^(last|this|next)_(\w+)$/.exec(entry) ?? [];
  const shift = SHIFTS[which] ?? 0;
  const date = new Date(today * DAY_MS);
  const weekday = (date.getUTCDay() + 6) % 7;
  const monday = today - weekday + 7 * shift;
  const firstOf = (years: number, month: number): number => Date.UTC(date.getUTCFullYear() + years, month) / DAY_MS;
  if (period === 'weekend') return span(monday + 5, monday + 7);
  // Its weeks start on Sunday.
  const sunday = today - date.getUTCDay() + 7 * shift;
  if (period === 'week') return span(sunday, sunday + 7);
  if (period === 'month')
    return span(firstOf(0, date.getUTCMonth() + shift), firstOf(0, date.getUTCMonth() + shift + 1));
  if (period === 'year') return span(firstOf(shift, 0), firstOf(shift + 1, 0));
  return WEEKDAYS.includes(period) ? [today + ((WEEKDAYS.indexOf(period) - weekday + 6) % 7) + 1] : [];
}

function span(first: number, end: number): number[] {
  return Array.from({ length: end - first }, (_, offset) => first + offset);
}

/** True if one set of days contains the other, or if both have several and half of the expected days are present. */
export function datesAgree(actual: unknown, expected: unknown, now: number): boolean {
  const [given = [], wanted = []] = [actual, expected].map((value) => [
    ...new Set([value].flat().flatMap((entry) => daysOf(String(entry), now))),
  ]);
  const shared = wanted.filter((day) => given.includes(day)).length;
  if (shared === 0) return false;
  return shared === wanted.length || shared === given.length || (given.length > 1 && shared >= wanted.length / 2);
}
