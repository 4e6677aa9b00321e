import { isAsking, isClaim, type ParsedClause } from '../actions/dialogue-acts.js';
import { hasThing, isRoom } from '../actions/topics.js';
import type { Assessment, Turn } from '../actions/turn.js';
import { singular, wordsOf } from '../text/words.js';
import { type Device, isUnavailable, type StateOf } from './house.js';
import { devicesIn, type HouseSituation, shownFor } from './house-situation.js';
import type { Statement } from './statements.js';
import { checkLevels } from './verify-levels.js';
import { vocabularyOf } from './vocabulary.js';

export function verify(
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
  // That a lamp is off does not show that the assistant turned it off.
  const isUncalled = clause.rule === 'own-past' && house.reached.length === 0 && !clause.words.includes('already');
  if (isUncalled && turn.request.kind === 'question' && statements.length > 0 && !/\byou\b/i.test(house.request))
    return { status: 'unclear', rule: 'claims-without-call', why: 'no call did that' };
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

/** "The lights" are those that the request was about, and those that answer. */
export function meantBy({ devices, clause }: Statement, { reached, focus, after }: HouseSituation): Device[] {
  const prefer = (group: Device[], keep: (device: Device) => boolean): Device[] =>
    group.some(keep) ? group.filter(keep) : group;
  const meant =
    clause.words.includes('both') && devices.length === 2
      ? devices
      : prefer(devices, (device) => reached.includes(device) || focus.includes(device));
  return prefer(meant, (device) => !isUnavailable(after(device)));
}

export function fits({ condition, negated }: Statement, { conditions }: ReturnType<StateOf>): boolean | undefined {
  const truth = condition && conditions[condition];
  return truth === undefined ? undefined : truth !== negated;
}

/** Nothing where the house cannot tell. */
export function truthOf(statement: Statement, house: HouseSituation): boolean | undefined {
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
