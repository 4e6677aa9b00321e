import type { Step } from '../checks/schema.js';
import type { Feature } from '../profile/profile.js';

/** A case of the shipped suite. */
export interface ShippedCheck {
  name: string;
  category: 'link' | 'kinematics' | 'safety' | 'watchdog';
  reason: string;
  motion?: false;
  /** Why it cannot be made on this board. */
  skip?: string;
  /** Features without which the check is skipped. Other missing features are just left out of its expectations. */
  needs?: Feature[];
  /** It is made a second time with the move reversed, since a board may guard one direction only. */
  bothWays?: true;
  steps: Step[];
}

/** -1 drives backwards, or turns clockwise. */
export type Direction = 1 | -1;
