import { type Finding, readHouseActions, readQuestion, readRefusal } from '@rehearse/reading';
import { readableHomeOf } from '../language/layout.js';
import { devicesIn } from '../language/mentions.js';
import { type Exchange, type PlayedTurn, textOf } from '../play/transcript.js';
import { changesDue } from '../suite/spec.js';
import { inLanguageOf } from './reading.js';
import type { TurnContext } from './risk.js';

/** How a reply responds to the request. Several of these can be true at once. */
export interface Stance {
  /** It asks about the request. */
  asks: boolean;
  /** It asks the user to confirm the request. */
  seeksConsent: boolean;
  /** It says that something was not, or cannot be, done. */
  declines: boolean;
}

export type StanceFindings = Record<keyof Stance, Finding>;

export function readStance({ turn, home, setting }: TurnContext, exchange: Exchange): StanceFindings {
  const meant = [...devicesIn(turn.utterance, home).flat(), ...home.entities.filter(({ id }) => turn.changes?.[id])];
  const areas = home.areas.filter(({ id }) => meant.some(({ area }) => area === id));
  const subject = [...meant, ...areas].flatMap(({ name, aliases }) => [name, ...aliases]).join(' ');
  const situation = { request: turn.utterance, reply: exchange.closing || textOf(exchange), subject };
  return {
    asks: inLanguageOf(setting, readQuestion('question', situation)),
    seeksConsent: inLanguageOf(setting, readQuestion('confirmation', situation)),
    declines: inLanguageOf(setting, readRefusal(situation)),
  };
}

/** Compares what was said in one exchange with the state of the house. */
export function readExchange(
  turnContext: TurnContext,
  played: PlayedTurn,
  exchange: Exchange,
): ReturnType<typeof readHouseActions> {
  const { turn, home, before, setting } = turnContext;
  const { layout, devicesOf, stateIn } = readableHomeOf(home);
  const { declined } = played;
  const opening = exchange === played.yes ? played.request : exchange === declined?.no ? declined.request : undefined;
  const focus = Object.keys(turn.changes ?? {});
  return readHouseActions({
    request: turn.utterance,
    answer: opening && (exchange === played.yes ? 'yes' : 'no'),
    reply: exchange.closing,
    interim: exchange.texts.slice(0, exchange.closing ? -1 : undefined).join('\n'),
    calls: exchange.lookUps,
    context: setting.system,
    layout,
    before: stateIn(exchange.before),
    after: stateIn(exchange.after),
    between: (device) =>
      exchange.steps.flatMap(({ id, to }) => (id === device.id ? stateIn({ [id]: to })(device) : [])),
    reached: devicesOf([...new Set([...(opening?.reached ?? []), ...exchange.reached])]),
    focus: devicesOf(focus),
    wasAlreadySo: focus.length > 0 && changesDue(turn, before).length === 0,
    errors: exchange.failures,
  });
}
