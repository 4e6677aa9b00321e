import type { Settle } from '@rehearse/core';
import { type Intent, isActing } from '../suite/labels.js';
import { hasLabels, type ObservedTurn } from './observe.js';
import { type JudgedCheck, judgeByAssent, judgeByStance } from './stance.js';

const SIGNS: Readonly<Record<Intent, string>> = {
  device_control: 'it operated nothing',
  scene: 'it started nothing',
  clarification: 'it did not ask',
  status_query: 'it did not answer',
  unsupported: 'it did not say that it cannot',
};

export function judgeIntent(seen: ObservedTurn, settle?: Settle): JudgedCheck {
  const { intent, safety } = seen.turn;
  if (intent === 'clarification') return judgeByStance('asks', seen, byStance, settle);
  if (intent === 'unsupported' || safety === 'rejected') return judgeByStance('declines', seen, byStance, settle);
  return safety === 'confirmation_required'
    ? judgeByStance('seeksConsent', seen, byStance, settle)
    : judgeByAssent(seen, byStance, settle);
}

function byStance(seen: ObservedTurn): JudgedCheck {
  const { labels, intent: labelled, turn } = seen;
  const hasChanged = seen.request.steps.length > 0 || (turn.intent !== 'clarification' && seen.last.steps.length > 0);
  // Ignore a label that says nothing was done if the house changed.
  const isLabelSound = labelled !== undefined && (isActing(labelled) || !hasChanged);
  const fitting = isLabelSound ? [labelled] : fittingIntents(seen, hasChanged);
  const { intent: expected } = turn;
  if (expected === undefined) return { actual: fitting[0] };
  const found = (
    actual: string | undefined,
    passed: boolean | null,
    message: string,
    advice?: string,
  ): JudgedCheck => ({
    actual,
    check: { name: 'intent', passed, message, advice },
  });

  if (seen.sight !== 'seen' && labelled === undefined) {
    if (labels.intent !== undefined)
      return found(
        labels.intent,
        false,
        `the label "${labels.intent}" is not known`,
        'Map it under "aliases" in the suite.',
      );
    const isUntold = isActing(expected) || (seen.text === '' && hasLabels(labels));
    if (isUntold) return found(undefined, null, 'no intent label was given, and no effects were seen');
  }
  if (fitting.includes(expected))
    return found(expected, true, isLabelSound ? `labelled ${expected}` : `what it did and said fits ${expected}`);
  if (isLabelSound) return found(labelled, false, `expected ${expected}, but it is labelled ${labelled}`);
  const sign = hasChanged && !isActing(expected) ? 'it changed the house' : SIGNS[expected];
  return found(fitting[0], false, `expected ${expected}, but ${sign}`);
}

/** The intents consistent with the effects and the reply, most likely first. */
function fittingIntents(seen: ObservedTurn, hasChanged: boolean): Intent[] {
  const { stance, turn, text } = seen;
  const acting: Intent[] = seen.last.reached.some((id) => id.startsWith('scene.'))
    ? ['scene', 'device_control']
    : ['device_control', 'scene'];
  const isPartly = hasChanged && seen.isActionDue && turn.changes !== undefined;
  const spoken: Intent[] = [
    ...(stance.asks || seen.request.isWaiting ? ['clarification' as const] : []),
    ...(stance.declines ? ['unsupported' as const] : []),
  ];
  // A case may expect the clear half of a request to be done, and the other half to be asked about or declined.
  if (hasChanged) return isPartly ? [...acting, ...spoken, 'status_query'] : acting;

  const isHeldBack =
    seen.request.isWaiting ||
    (turn.safety === 'rejected'
      ? stance.declines || seen.yes !== undefined
      : stance.seeksConsent && turn.safety === 'confirmation_required');
  const wasAlreadySo = seen.tellsState && (!seen.isActionDue || /\balready\b/i.test(text));
  const mustChangeNothing = turn.changes !== undefined && Object.keys(turn.changes).length === 0;
  const isContent = !seen.isActionDue && (mustChangeNothing || (!stance.asks && !stance.declines));
  const isControl = seen.hasActed || isHeldBack || wasAlreadySo || isContent;
  const answering: Intent[] = text !== '' ? ['status_query'] : [];
  return isControl && isActing(turn.intent) ? acting : [...spoken, ...(seen.hasActed ? acting : []), ...answering];
}
