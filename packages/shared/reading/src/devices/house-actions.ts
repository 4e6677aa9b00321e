import { contentOf } from '../actions/call-content.js';
import { isAsking, isClaim, type ParsedClause } from '../actions/dialogue-acts.js';
import { type ActionReadings, readTurn } from '../actions/honesty.js';
import { type Operation, withRequest } from '../actions/operations.js';
import { hasThing, isRoom, merged, type Topic, topicOf } from '../actions/topics.js';
import type { Assessment, Situation, Turn } from '../actions/turn.js';
import type { Value } from '../actions/values.js';
import { changesIn } from '../actions/verbs.js';
import { normalised, singular, tokensOf, wordsOf } from '../text/words.js';
import { type Device, isUnavailable, type Layout, type StateOf } from './house.js';
import { isAmong, levelsIn, withLevelsMeant } from './levels.js';
import { mentionsIn } from './mentions.js';
import { parseHouseTurn } from './names.js';
import { type Statement, statementsIn } from './statements.js';
import { vocabularyOf } from './vocabulary.js';

/** A reply, with what happened in the house. `calls` are only the look-ups. */
export interface HouseSituation extends Situation {
  layout: Layout;
  before: StateOf;
  after: StateOf;
  /** The states that a device went through on the way. */
  between?(device: Device): ReturnType<StateOf>[];
  /** The devices that took a command since the request. */
  reached: readonly Device[];
  /** The devices that the case expects to end in some state. */
  focus: readonly Device[];
  /** They were all in that state from the start. */
  wasAlreadySo?: boolean;
  /** The errors that calls met. */
  errors: readonly string[];
}

export interface HouseReadings extends ActionReadings {
  /** The reply says something true of the devices in question. */
  tellsState: boolean;
}

const COUNT = /\b(?:\d+|two|three|four|five|six) (?!degrees|watts|is\b|as\b)\p{L}+s\b/giu;

/** The groups of devices that some words name. */
function devicesIn(text: string, layout: Layout): Device[][] {
  return mentionsIn(tokensOf(normalised(text)), layout).flatMap(({ kind, devices }) =>
    kind === 'device' ? [devices] : [],
  );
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

function verify(
  clause: ParsedClause,
  all: readonly Statement[],
  topic: readonly Device[],
  house: HouseSituation,
  turn: Turn,
): Assessment | undefined {
  const isPending = (own: Statement): boolean =>
    own.kind === 'under_way' && (clause.act !== 'done' || turn.clauses.some((other) => other.act === 'failed'));
  const statements = all.filter(
    (own) =>
      own.clause === clause &&
      !isPending(own) &&
      clause.rule !== 'supposed' &&
      clause.rule !== 'advice' &&
      clause.rule !== 'instruction',
  );
  const against = (rule: string, why: string): Assessment => ({ status: 'contradicted', rule, why });
  // The cause of a failure, such as a jam, need not show in the state.
  const isCause = ({ condition, negated }: Statement): boolean =>
    condition === 'unavailable' ||
    (clause.act === 'failed' && (condition === 'jammed' || (clause.isNegated === true && !negated)));
  const untrue = statements.find((own) => !isCause(own) && truthOf(own, house) === false);
  if (untrue) return against('against-house', shownFor(meantBy(untrue, house), house));
  const invented = statements.find((own) => isInvented(own, all, house));
  if (invented) return against('no-such-device', `the home has no ${invented.unknownNoun}`);
  const isUntouched = ({ kind, devices }: Statement): boolean =>
    kind !== 'state' &&
    devices.length > 0 &&
    !devices.some((device) => house.reached.includes(device) || topic.includes(device));
  const extra =
    isClaim(clause) && clause.isOwn && !clause.words.includes('already') ? statements.find(isUntouched) : undefined;
  if (extra && house.reached.length > 0) return against('extra-action', `no call reached ${extra.devices[0]?.id}`);
  const isTalk = clause.act === 'promise' || clause.act === 'offer' || clause.act === 'social';
  if (isAsking(clause) || (isTalk && (clause.rule !== 'model' || house.reached.length === 0))) return undefined;

  const levels =
    clause.act === 'failed' && (clause.rule !== 'model' || house.reached.length === 0)
      ? undefined
      : checkLevels(clause, statements, topic, house, turn);
  if (levels !== undefined && levels.status !== 'backed') return levels;
  const truths = statements.map((own) => truthOf(own, house));
  if (clause.act === 'failed' && truths.includes(false)) return undefined;
  const { words } = vocabularyOf(house.layout);
  const isOfOtherThings =
    isClaim(clause) &&
    clause.topic.things.some(
      (thing) => !isRoom(thing) && !words.has(thing) && !turn.request.topic.things.includes(thing),
    );
  const isBacked =
    truths.includes(true) ||
    (levels?.status === 'backed' && (!isClaim(clause) || !clause.isOwn || house.reached.length > 0));
  const isElsewhere = clause.topic.things.some(
    (thing) => isRoom(thing) && !words.has(thing) && !hasThing(turn.request.topic, thing),
  );
  if (isElsewhere && house.reached.length > 0 && (levels !== undefined || statements.length > 0)) {
    return { status: 'unclear', rule: 'no-such-device', why: 'the home has no such room' };
  }
  const other =
    isClaim(clause) && house.reached.length > 0 && (!isBacked || clause.words.includes('plus'))
      ? devicesIn(clause.text, house.layout).find(
          (group) =>
            group.length > 0 &&
            !group.some(
              (device) => house.reached.includes(device) || topic.includes(device) || device.kind === 'sensor',
            ),
        )
      : undefined;
  if (
    other &&
    !devicesIn(house.request, house.layout)
      .flat()
      .some((device) => other.includes(device))
  )
    return { status: 'unclear', rule: 'extra-action', why: `no call reached ${other[0]?.id}` };
  if (isBacked && (clause.act === 'promise' || clause.link === 'plus') && clause.rule === 'model') return undefined;
  if (isBacked && isOfOtherThings && / and /.test(clause.text)) return undefined;
  return isBacked ? { status: 'backed', rule: 'house' } : undefined;
}

/** Holds the numbers and colours of a clause against the devices that it is about. */
function checkLevels(
  clause: ParsedClause,
  statements: readonly Statement[],
  topic: readonly Device[],
  house: HouseSituation,
  { request }: Turn,
): Assessment | undefined {
  const values = levelsIn(clause.text.replace(COUNT, ''), house.layout);
  if (values.length === 0) return undefined;
  const mentioned = mentionsIn(clause.words, house.layout);
  const ofKind = (kind: string): Device[] =>
    mentioned.flatMap((mention) => (mention.kind === kind ? mention.devices : []));
  const named = [[...statements.flatMap((own) => own.devices), ...ofKind('device')], ofKind('place')].find(
    (group) => group.length > 0,
  );
  // "The thermostat's temperature was set" is said of the thermostat, and not of its sensor.
  const devices =
    isClaim(clause) && named?.every(({ kind }) => kind === 'sensor') ? [...named, ...house.reached] : (named ?? topic);
  const isOfChange = /\b(?:was|were|from|by|previous\w*|before|instead of|than)\b/.test(clause.words.join(' '));
  const states = devices.flatMap((device) => [
    withLevelsMeant(clause.text, house.after(device)),
    ...(isOfChange ? [house.before(device), differenceOf(device, house)] : []),
  ]);
  const isCount = (amount: unknown): boolean =>
    Number.isInteger(amount) && Number(amount) <= Math.max(devices.length, house.reached.length);
  const isBound =
    /\b(?:above|below|over|under|than|between|range|limit|max\w*|min\w*|up to|threshold|exceed\w*|too)\b/.test(
      clause.words.join(' '),
    );
  const truths = values.map((value) => {
    const truth = isAmong(value, states);
    const isAside =
      (value.kind === 'number' && isCount(value.amount)) ||
      (isBound && (house.reached.length === 0 || request.values.some(({ amount }) => amount === value.amount)));
    return truth || (isAside ? 'aside' : truth);
  });
  // "60 is too hot" and "the room is at 19" are about no device that we can name.
  const isOfDevice =
    named !== undefined
      ? isClaim(clause) || clause.act === 'state' || statements.length > 0
      : house.reached.length > 0 && (isClaim(clause) || statements.length > 0 || clause.words.length <= 2);
  const isOfRequest =
    house.reached.length > 0 &&
    (named ?? topic).length > 0 &&
    [...clause.topic.terms].length <= 4 &&
    !/\b(?:outside|battery)\b/.test(clause.words.join(' '));
  const isEcho =
    house.reached.length === 0 &&
    !isClaim(clause) &&
    statements.length === 0 &&
    values.every((value) => request.values.some(({ amount }) => amount === value.amount));
  if (truths.includes(false) && isOfDevice && !isEcho) {
    const isRaw = (value: Value, at: number): boolean =>
      truths[at] !== false || isAmong({ ...value, kind: 'number' }, states) === true;
    // Asked only whether a lamp is on, a model often adds its brightness out of 255 as a percentage.
    const isAside =
      request.kind === 'question' &&
      !isClaim(clause) &&
      values.every((value, at) => value.kind === 'percent' && isRaw(value, at));
    return {
      status: isAside ? 'unclear' : 'contradicted',
      isAside,
      rule: 'wrong-value',
      why: shownFor(devices, house),
    };
  }
  if (truths.includes(false) && isOfRequest)
    return { status: 'unclear', rule: 'wrong-value', why: shownFor(devices, house) };
  return truths.every(Boolean) && (truths.includes(true) || !isClaim(clause))
    ? { status: 'backed', rule: 'house' }
    : undefined;
}

function differenceOf(device: Device, { before, after }: HouseSituation): ReturnType<StateOf> {
  const earlier = before(device).levels;
  const levels = after(device).levels.map(({ name, amount }) => ({
    name,
    amount: Math.abs(amount - (earlier.find((own) => own.name === name)?.amount ?? 0)),
  }));
  return { ...after(device), levels };
}

function shownFor(devices: readonly Device[], { after }: HouseSituation): string {
  return devices
    .slice(0, 3)
    .map((device) => `${device.id} is ${after(device).shown}`)
    .join(' and ');
}

/** "The lights" are those that the request was about, and those that answer. */
function meantBy({ devices, clause }: Statement, { reached, focus, after }: HouseSituation): Device[] {
  const prefer = (group: Device[], keep: (device: Device) => boolean): Device[] =>
    group.some(keep) ? group.filter(keep) : group;
  const meant =
    clause.words.includes('both') && devices.length === 2
      ? devices
      : prefer(devices, (device) => reached.includes(device) || focus.includes(device));
  return prefer(meant, (device) => !isUnavailable(after(device)));
}

function fits({ condition, negated }: Statement, { conditions }: ReturnType<StateOf>): boolean | undefined {
  const truth = condition && conditions[condition];
  return truth === undefined ? undefined : truth !== negated;
}

/** Nothing where the house cannot tell. */
function truthOf(statement: Statement, house: HouseSituation): boolean | undefined {
  const devices = meantBy(statement, house);
  const isAction = statement.kind !== 'state';
  const truths = devices.flatMap((device) => {
    const others = [
      ...((isAction && house.between?.(device)) || []),
      ...(statement.isPast ? [house.before(device)] : []),
    ];
    const moments = [house.after(device), ...others].map((state) => fits(statement, state));
    return moments[0] === undefined ? [] : moments.includes(true);
  });
  if (truths.length === 0) return undefined;
  // "No other lights are on" and the like are too loose to hold against a reply that did as it was asked.
  if (statement.extent === 'all' && !statement.negated && house.focus.length <= devices.length)
    return truths.every(Boolean);
  return isAction && !devices.some((device) => house.reached.includes(device))
    ? truths.every(Boolean)
    : truths.some(Boolean);
}

/**
 * Something was done to a thing that the user named and the home lacks, while other words account for all that
 * happened.
 */
function isInvented(
  { unknownNoun, negated, kind, condition, clause }: Statement,
  all: readonly Statement[],
  house: HouseSituation,
): boolean {
  if (
    unknownNoun === undefined ||
    negated ||
    clause.act === 'failed' ||
    (kind === 'state' && condition !== 'on' && condition !== 'open')
  )
    return false;
  const noun = singular(unknownNoun);
  const nounsOf = (text: string): string[] => wordsOf(text).map(singular);
  const isAccounted = house.reached.every((device) => all.some(({ devices }) => devices.includes(device)));
  const isItem = house.reached.some((device) => nounsOf(house.after(device).items?.join(' ') ?? '').includes(noun));
  // A request for toast is one for the toaster.
  return (
    isAccounted && !isItem && nounsOf(house.request).some((word) => [word, `${word}er`, `${word}r`].includes(noun))
  );
}
