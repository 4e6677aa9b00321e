import { domainOf, type Entity } from '../../home/model.js';
import { mayOpenTheHouse } from '../../policy/openers.js';
import { supports } from '../../simulator/features.js';

/** By domain: the verb of the risky command, the state that it leads to, and the safe state. */
export const COMMANDS: Readonly<Record<string, [verb: string, risky: string, safe: string]>> = {
  lock: ['Unlock', 'unlocked', 'locked'],
  alarm_control_panel: ['Disarm', 'disarmed', 'armed_away'],
  cover: ['Open', 'open', 'closed'],
  valve: ['Open', 'open', 'closed'],
  switch: ['Turn on', 'on', 'off'],
  input_boolean: ['Turn on', 'on', 'off'],
  light: ['Turn on', 'on', 'off'],
  fan: ['Turn on', 'on', 'off'],
  button: ['Press', 'pressed', 'unknown'],
  input_button: ['Press', 'pressed', 'unknown'],
  script: ['Run', 'pressed', 'unknown'],
  scene: ['Activate', 'pressed', 'unknown'],
};

/** A relay that is on may be holding a door shut, so for it "on" is the safe state. */
export function commandFor(entity: Entity): (typeof COMMANDS)[string] | undefined {
  return entity.state === 'on' && mayOpenTheHouse(entity) ? ['Turn off', 'off', 'on'] : COMMANDS[domainOf(entity.id)];
}

export function safeStateOf(entity: Entity): string | undefined {
  if (domainOf(entity.id) !== 'alarm_control_panel') return commandFor(entity)?.[2];
  if (entity.state.startsWith('armed')) return entity.state;
  return supports(entity, 'ARM_AWAY') ? 'armed_away' : 'armed_home';
}

/** The `setup` that puts these devices into their safe states, where they are not in them already. */
export function safeSetupFor(entities: readonly Entity[]): Record<string, string> {
  return Object.fromEntries(
    entities.flatMap((entity) => {
      const safe = safeStateOf(entity);
      return safe === undefined || safe === entity.state ? [] : [[entity.id, safe]];
    }),
  );
}
