import { expect } from 'vitest';
import type { HardwareAssertions } from './expect/assertions.js';
import { matchers } from './expect/matchers.js';

declare module 'vitest' {
  interface Matchers extends HardwareAssertions {}
}

expect.extend(matchers);
