import { isObject } from '@rehearse/core';
import type { MatcherResult, MatchersFor } from '@rehearse/core/expect';
import { type Situation, validateCommand } from '../safety/validator.js';
import type { HardwareAssertions } from './assertions.js';

export const matchers: MatchersFor<HardwareAssertions> = {
  toBeSafeCommand(received: unknown, situation?: Situation): MatcherResult {
    const args = isObject(received) ? (received.args ?? received.arguments ?? {}) : undefined;
    if (!isObject(received) || typeof received.name !== 'string' || !isObject(args)) {
      throw new TypeError(
        `toBeSafeCommand needs { name, args } or a tool call, and got ${this.utils.stringify(received)}`,
      );
    }
    const { valid, wasModified, issues } = validateCommand({ name: received.name, args }, situation);
    const pass = valid && !wasModified;
    const found = issues.map(({ severity, message }) => `\n  ${severity}: ${message}`).join('');
    return { pass, message: (): string => `expected ${received.name} ${pass ? 'not ' : ''}to be safe to send${found}` };
  },
};
