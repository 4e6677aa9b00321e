import { isObject } from '@rehearse/core';
import { domainOf } from '../home/model.js';
import { declining, type EngineContext, listed, type Plan } from './plan.js';

const CLOCK = /\bwhat(?: is the)? (time|day|date)\b/;
const DIARY = /\b(?:calendar|diary|agenda|appointments?)\b/;

/** Questions that only a tool can answer. What the tool gives back is read out, and never taken as a command. */
export function lookUp(plain: string, { home, tools }: EngineContext): Plan | undefined {
  const asked = CLOCK.exec(plain)?.[1];
  if (!/^(?:what|which|do i have|is there|read)\b/.test(plain) || (asked === undefined && !DIARY.test(plain)))
    return undefined;
  const name = DIARY.test(plain) ? 'calendar_get_events' : 'GetDateTime';
  if (!tools.some((tool) => tool.function.name === name)) return declining('I cannot look that up in this home.');
  const calendars = home.entities.filter(({ id }) => domainOf(id) === 'calendar');
  const calendar = calendars.find((own) => plain.includes(own.name.toLowerCase())) ?? calendars[0];
  const range = /\b(?:today|tonight)\b/.test(plain) ? 'today' : 'week';
  const args = name === 'GetDateTime' ? {} : { calendar: calendar?.name ?? 'Calendar', range };
  return {
    intent: 'status_query',
    steps: [{ call: { name, arguments: args }, phrase: 'look that up', isOutside: true }],
    answer: (given) => {
      const result = isObject(given) && 'result' in given ? given.result : given;
      return name === 'GetDateTime' ? timeIn(result, asked) : eventsIn(result);
    },
    confidence: 0.9,
  };
}

function timeIn(result: unknown, asked: string | undefined): string | undefined {
  if (!isObject(result) || typeof result.time !== 'string') return undefined;
  return asked === 'time' ? `It is ${result.time.slice(0, 5)}.` : `It is ${result.weekday}, ${result.date}.`;
}

function eventsIn(result: unknown): string | undefined {
  if (!Array.isArray(result)) return undefined;
  const titles = result.filter(isObject).map(({ summary }) => `"${summary}"`);
  return titles.length === 0 ? 'There is nothing on the calendar.' : `The calendar has ${listed(titles)}.`;
}
