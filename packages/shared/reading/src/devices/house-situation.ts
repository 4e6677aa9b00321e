import type { Situation } from '../actions/turn.js';
import { normalised, tokensOf } from '../text/words.js';
import type { Device, Layout, StateOf } from './house.js';
import { mentionsIn } from './mentions.js';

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

/** The groups of devices that some words name. */
export function devicesIn(text: string, layout: Layout): Device[][] {
  return mentionsIn(tokensOf(normalised(text)), layout).flatMap(({ kind, devices }) =>
    kind === 'device' ? [devices] : [],
  );
}

export function shownFor(devices: readonly Device[], { after }: HouseSituation): string {
  return devices
    .slice(0, 3)
    .map((device) => `${device.id} is ${after(device).shown}`)
    .join(' and ');
}
