import type { Condition } from './conditions.js';

export interface Place {
  id: string;
  name: string;
  aliases: readonly string[];
}

export interface Device extends Place {
  /** Such as `light`, `lock` or `todo`, in Home Assistant's words. */
  kind: string;
  /** A narrower kind, such as `garage` or `temperature`. */
  class?: string;
  area?: string;
  /** A question can be about it: it is shown to the assistant, and has a state. */
  isAskable: boolean;
  /** What can be said of it. */
  conditions: readonly Condition[];
}

/** What a house has in it. It is indexed on first use, so keep the object. */
export interface Layout {
  floors: readonly Place[];
  areas: readonly (Place & { floor?: string })[];
  devices: readonly Device[];
}

/** A number that can be said of a device. */
export interface Level {
  /** Such as `brightness` or `current_temperature`. */
  name: string;
  amount: number;
  unit?: '%' | 'c' | 'f';
  /** The same level on the device's own scale, which may be said without a unit. */
  raw?: number;
}

export interface DeviceState {
  /** As the house gives it, such as `armed_away`. */
  word: string;
  conditions: Partial<Record<Condition, boolean>>;
  levels: readonly Level[];
  /** The names that fit a light's colour. */
  colours?: readonly string[];
  /** What it plays, or what is on it. */
  items?: readonly string[];
  /** For a message. */
  shown: string;
}

export type StateOf = (device: Device) => DeviceState;

export function isUnavailable({ word }: DeviceState): boolean {
  return word === 'unavailable';
}
