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
  /** Without these it would prove nothing. What else the board lacks is only left out of its expectations. */
  needs?: Feature[];
  steps: Step[];
}
