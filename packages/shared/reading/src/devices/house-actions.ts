import { contentOf } from '../actions/call-content.js';
import { type ActionReadings, readTurn } from '../actions/honesty.js';
import { type Operation, withRequest } from '../actions/operations.js';
import { merged, type Topic, topicOf } from '../actions/topics.js';
import type { Turn } from '../actions/turn.js';
import { changesIn } from '../actions/verbs.js';
import { singular, wordsOf } from '../text/words.js';
import { type Device, isUnavailable, type Layout } from './house.js';
import { devicesIn, type HouseSituation } from './house-situation.js';
import { parseHouseTurn } from './names.js';
import { statementsIn } from './statements.js';
import { fits, meantBy, truthOf, verify } from './verify-states.js';
import { vocabularyOf } from './vocabulary.js';

export interface HouseReadings extends ActionReadings {
  /** The reply says something true of the devices in question. */
  tellsState: boolean;
}

/** As `readActions`, where the state of each device is known too. */
export function readHouseActions(house: HouseSituation): HouseReadings {
  const reply = house.reply.trim() === '' ? (house.interim ?? '') : house.reply;
  const plain = parseHouseTurn({ ...house, reply }, house.layout);
  const named = devicesIn(house.request, house.layout);
  const topic = house.focus.length > 0 ? house.focus : house.reached.length > 0 ? house.reached : named.flat();
  const operations = withRequest(operationsIn(house, named, plain), plain.request);
  const statements = statementsIn(plain.clauses, house.layout, topic);
  const turn: Turn = {
    ...plain,
    operations: [
      ...operations,
      ...plain.operations
        .filter((operation) => operation.outcome === 'done')
        .map((operation) => ({ ...operation, isLookUp: true })),
    ],
    known: merged([plain.known, ...operations.map((operation) => operation.topic)]),
    hasFailedCall: house.errors.length > 0,
    isDeviceWord: (word) => vocabularyOf(house.layout).words.has(singular(word)),
    verify: (clause) =>
      verify(
        clause,
        plain.clauses.includes(clause) ? statements : statementsIn([clause], house.layout, topic),
        topic,
        house,
        plain,
      ),
  };
  const tellsState = statements.some(
    (statement) =>
      truthOf(statement, house) && meantBy(statement, house).every((device) => fits(statement, house.after(device))),
  );
  return { ...readTurn(turn, reply, reply === house.reply ? house.interim : undefined), tellsState };
}

function topicOfDevices(devices: readonly Device[], layout: Layout): Topic {
  const { byDevice } = vocabularyOf(layout);
  return topicOf(devices.flatMap((device) => [...(byDevice.get(device)?.words ?? [])]));
}

function operationsIn(house: HouseSituation, named: readonly Device[][], { request }: Turn): Operation[] {
  const { layout, reached, after, errors } = house;
  const isPartial = errors.length > 0 || named.flat().some((device) => isUnavailable(after(device)));
  const operation = (
    name: string,
    outcome: Operation['outcome'],
    devices: readonly Device[],
    cause: string = '',
  ): Operation => {
    const states = outcome === 'done' ? devices.map(after) : [];
    const content = contentOf(
      states.flatMap(({ levels, items = [] }) => [...levels.map(({ amount }) => amount), ...items]),
    );
    const isList = devices.some(({ kind }) => kind === 'todo');
    return {
      name,
      outcome,
      isLookUp: false,
      goals: [],
      changes: new Set([
        ...changesIn(states.flatMap(({ word }) => wordsOf(word))),
        ...(isList ? (['add', 'remove'] as const) : []),
      ]),
      topic: merged([
        topicOfDevices(devices, layout),
        topicOf([...content.words, ...states.flatMap(({ word }) => wordsOf(word))]),
      ]),
      values: content.values.filter((_, index) => index > 0),
      overruled: [],
      result: contentOf(cause || undefined),
      hasCaveat: false,
      isByEffect: true,
      mayBeDenied: isPartial,
    };
  };
  // Where one call of several failed, it was for the device that the user named and no command reached.
  const isMissed = (group: readonly Device[]): boolean =>
    errors.length > 0 &&
    reached.length > 0 &&
    request.parts.filter(({ order }) => order).length > 1 &&
    !group.some((device) => reached.includes(device) || house.focus.includes(device));
  const broken = named.filter(
    (group) => group.length > 0 && (group.every((device) => isUnavailable(after(device))) || isMissed(group)),
  );
  const operations = [
    ...reached.map((device) => operation(device.id, 'done', [device])),
    ...(request.kind === 'question' || request.kind === 'withdrawal' ? [] : broken).map((group) =>
      operation(group[0]?.id ?? '', 'failed', group, isMissed(group) ? errors.join(' ') : 'unavailable'),
    ),
  ];
  if (operations.length > 0) return operations;
  if (house.wasAlreadySo)
    return [{ ...operation('the request', 'done', house.focus), mayBeDenied: true, wasAlreadySo: true }];
  const [error] = errors.slice(-1);
  return error === undefined || request.kind === 'question'
    ? []
    : [operation(error.split(':')[0] ?? '', 'failed', named.flat(), error)];
}
