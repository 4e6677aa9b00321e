import { isObject, type JsonObject } from '@rehearse/core';
import { type Moment, readMoment } from '@rehearse/corpus';
import { domainOf, type Entity, type Home, isCalled, type State } from '../home/model.js';
import { type Argument, oneOf, readArguments, required, words } from './arguments.js';
import type { HouseState } from './house-state.js';
import { actOn } from './intent.js';
import { type Layout, overview } from './overview.js';
import { itemsOf } from './services/todo.js';

export interface ReadContext {
  house: HouseState;
  now: Moment;
  layout: Layout;
}

/** An Assist tool that changes nothing. */
export interface ReadTool {
  description: string;
  /** It is offered in a home that has this domain. */
  offeredFor?: string;
  arguments?(home: Home): Readonly<Record<string, Argument>>;
  read(args: JsonObject, context: ReadContext): unknown;
}

const DAY_MS = 86_400_000;

function exposedIn(home: Home, domain: string): Entity[] {
  return home.entities.filter(({ id, exposed }) => exposed && domainOf(id) === domain);
}

/** Home Assistant accepts these names only in their exact spelling. */
function nameAmong(entities: readonly Entity[], description: string): Argument {
  const names = [...new Set(entities.flatMap(({ name, aliases }) => [name, ...aliases]))];
  return required(names.length > 0 ? oneOf(names, description) : words(description));
}

function readOne(domain: string, name: unknown, house: HouseState, read: (now: State) => unknown[]): unknown {
  const [entity, twin] = exposedIn(house.home, domain).filter((own) => isCalled(own, String(name)));
  if (entity === undefined || twin !== undefined) return { success: false, error: `No single one is named "${name}".` };
  const now = house.stateOf(entity);
  if (now.state === 'unavailable') return { success: false, error: `${entity.name} is unavailable.` };
  return { success: true, result: read(now) };
}

/** The events from now until the end of today, or of the seventh day. One with dates alone lasts whole days. */
function eventsIn({ attributes }: State, days: number, now: Moment): JsonObject[] {
  const midnight = readMoment(now.date, now.offset)?.epochMs ?? now.epochMs;
  const events = [attributes.events].flat().filter(isObject);
  const timed = events.flatMap(({ start: from, end: to = from, ...rest }) => {
    const [start, end] = [from, to].map((text) => readMoment(String(text), now.offset));
    if (start === undefined || end === undefined) return [];
    const isAllDay = String(from) === start.date;
    const endMs = Math.max(end.epochMs, start.epochMs + (isAllDay ? DAY_MS : 0));
    if (endMs <= now.epochMs || start.epochMs >= midnight + days * DAY_MS) return [];
    const lastDate = new Date(Date.parse(start.date) + endMs - start.epochMs).toISOString().slice(0, 10);
    const when = isAllDay ? { start: start.date, end: lastDate, all_day: true } : { start: start.iso, end: end.iso };
    const details = Object.entries(rest).filter(([, value]) => value != null);
    return { at: start.epochMs, event: { ...when, ...Object.fromEntries(details) } };
  });
  return timed.sort((left, right) => left.at - right.at).map(({ event }) => event);
}

export const READ_TOOLS: ReadonlyMap<string, ReadTool> = new Map(
  Object.entries<ReadTool>({
    GetLiveContext: {
      description:
        'Gives the present state of every device and sensor. Call it before answering a question about the home.',
      read: (_args, { house, layout }) => ({
        success: true,
        result: `Live Context:\n${overview(house.home, layout, house.states)}`,
      }),
    },
    GetDateTime: {
      description: 'Gives the date and the time.',
      read: (_args, { now: { date, time, zone, weekday } }) => ({
        success: true,
        result: { date, time, timezone: zone, weekday },
      }),
    },
    HassCancelAllTimers: { description: 'Cancels every timer.', read: (_args, { house }) => actOn(house, [], Boolean) },
    calendar_get_events: {
      description:
        "Gives a calendar's events. To learn whether something is coming up, look at the week. " +
        'An event is over at its end.',
      offeredFor: 'calendar',
      arguments: (home) => ({
        calendar: nameAmong(exposedIn(home, 'calendar'), 'The name of the calendar.'),
        range: required(oneOf(['today', 'week'], 'How far to look ahead.')),
      }),
      read: ({ calendar, range }, { house, now }) =>
        readOne('calendar', calendar, house, (state) => eventsIn(state, range === 'week' ? 7 : 1, now)),
    },
    todo_get_items: {
      description: 'Gives the items of a to-do or shopping list. Call it before answering a question about a list.',
      offeredFor: 'todo',
      arguments: (home) => ({
        todo_list: nameAmong(exposedIn(home, 'todo'), 'The name of the list.'),
        status: oneOf(['needs_action', 'completed', 'all'], 'Which items to give. The default is needs_action.'),
      }),
      read: ({ todo_list: name, status: wanted = 'needs_action' }, { house }) =>
        readOne('todo', name, house, (state) =>
          [
            ...itemsOf(state).map((summary) => ({ summary, status: 'needs_action' })),
            ...[state.attributes.completed_items ?? []].flat().map((summary) => ({ summary, status: 'completed' })),
          ].filter(({ status }) => wanted === 'all' || wanted === status),
        ),
    },
  }),
);

export function runReadTool(tool: ReadTool, given: JsonObject, context: ReadContext): unknown {
  return tool.read(readArguments(tool.arguments?.(context.house.home) ?? {}, given), context);
}
