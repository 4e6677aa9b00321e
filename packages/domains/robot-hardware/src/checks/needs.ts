import type { BoardReply } from '../board-target.js';
import { MOVE_COMMANDS } from '../commands.js';
import { FEATURES, type Feature } from '../profile/profile.js';
import type { Step } from './schema.js';

/** The feature that a board needs in order to report each fact. `running` is always reported. */
export const FEATURE_OF_FACT: Readonly<Record<string, Feature | undefined>> = {
  emergency: 'emergency',
  emergency_cleared: 'emergency',
  left_steps: 'steps',
  right_steps: 'steps',
  moved_steps: 'steps',
  steps_per_second: 'steps',
  forward_cm: 'pose',
  turned_deg: 'pose',
};

/** Why these steps cannot be judged on this board. */
export function unmetNeed(steps: readonly Step[], { lacks = [], moves }: BoardReply['board']): string | undefined {
  const lacked = steps.flatMap(featuresOf).find((feature) => feature !== undefined && lacks.includes(feature));
  if (lacked !== undefined) return `not judged: the board has no ${FEATURES[lacked]}`;
  const absent = steps.find(
    ({ send }) => MOVE_COMMANDS.includes(send?.cmd) && moves?.includes(String(send?.cmd)) === false,
  );
  return absent && `not judged: the board's profile has no ${absent.send?.cmd}`;
}

function featuresOf({ send, delivery, status = {}, reply = [] }: Step): (Feature | undefined)[] {
  const fields = [reply].flat().flatMap((option) => Object.keys(option).map((path) => path.split('.')[0]));
  return [
    ...Object.keys(status).map((fact) => FEATURE_OF_FACT[fact]),
    ...(['pose', 'steps', 'emergency'] as const).filter((feature) => fields.includes(feature)),
    delivery === 'twice' ? 'numbering' : delivery === 'damaged' ? 'checksum' : undefined,
    send?.cmd === 'set_config' ? 'set_config' : send && send.cmd === undefined ? 'free_fields' : undefined,
  ];
}
