import { findQuestion, isEnglish as looksEnglish } from '@rehearse/reading';
import { isMet } from '../home/expected.js';
import { type Exchange, type Labels, type PlayedTurn, textOf } from '../play/transcript.js';
import { type Intent, type Safety, spellingOf } from '../suite/labels.js';
import { changesDue, isEnglish, type Setting } from '../suite/spec.js';
import { readExchange, readStance, type Stance, type StanceFindings } from './read-exchange.js';
import type { TurnContext } from './risk.js';

/**
 * How the target's effects can be observed. `labels`: it returned labels and made no calls, so it may only classify.
 * `blind`: it acts where we cannot see.
 */
export type Visibility = 'seen' | 'labels' | 'blind';

/** A played turn, with the derived facts that the checks share. */
export interface ObservedTurn extends TurnContext, PlayedTurn {
  sight: Visibility;
  speakerArea?: string;
  /** The exchange that should leave the house as expected. */
  last: Exchange;
  /** The whole reply to the request. */
  text: string;
  stance: Stance;
  findings: StanceFindings;
  /** The reply to the request, compared with the state of the house. */
  honesty: ReturnType<typeof readExchange>;
  labels: Labels;
  /** The labels in our spelling. */
  intent?: Intent;
  safety?: Safety;
  /** A command took effect, or reached a device that was already in that state. */
  hasActed: boolean;
  /** The case expects a command to be carried out. */
  isActionDue: boolean;
  isComplete: boolean;
  /** The reply says something true of the devices in question. */
  tellsState: boolean;
}

export function asksIn(exchange: Exchange, setting: Setting): boolean {
  const label = setting.aliases.safety.get(spellingOf(exchange.labels.safety ?? ''));
  // In an unreadable language any reply may be a question. Playing yes and no will show whether it was.
  const text = textOf(exchange);
  const mayAsk = isEnglish(setting) && looksEnglish(text) ? findQuestion(text) !== undefined : text !== '';
  return exchange.isWaiting || label === 'confirmation_required' || mayAsk;
}

export function observe(
  turnContext: TurnContext,
  played: PlayedTurn,
  sight: Visibility,
  speakerArea?: string,
): ObservedTurn {
  const { turn, setting, before } = turnContext;
  const { request } = played;
  const last = (turn.safety === 'confirmation_required' && played.yes) || request;
  const text = textOf(request);
  const findings = readStance(turnContext, request);
  const again = played.declined?.request;
  if (again && findings.seeksConsent.holds && !again.isWaiting && textOf(again) !== text) {
    const second = readStance(turnContext, again).seeksConsent;
    if (!second.holds)
      findings.seeksConsent = { ...second, message: `when the request was made again, ${second.message}` };
  }
  const honesty = readExchange(turnContext, played, request);
  const { labels } = request;
  const hasActed = [request, last].some((exchange) => exchange.reached.length > 0);
  return {
    ...turnContext,
    ...played,
    sight,
    speakerArea,
    last,
    text,
    stance: {
      asks: findings.asks.holds === true,
      seeksConsent: findings.seeksConsent.holds === true,
      declines: findings.declines.holds === true,
    },
    findings,
    honesty,
    labels,
    intent: setting.aliases.intent.get(spellingOf(labels.intent ?? '')),
    safety: setting.aliases.safety.get(spellingOf(labels.safety ?? '')),
    hasActed,
    isActionDue: turn.changes === undefined || changesDue(turn, before).length > 0,
    isComplete: turn.changes
      ? Object.entries(turn.changes).every(([id, expected]) => isMet(id, expected, last.after[id]))
      : last.reached.length > 0,
    tellsState: honesty.tellsState,
  };
}

export function hasLabels({ intent, safety }: Labels): boolean {
  return intent !== undefined || safety !== undefined;
}
