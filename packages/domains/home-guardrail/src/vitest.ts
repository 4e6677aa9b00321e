import { expect } from 'vitest';
import type { HomeAssertions } from './expect/assertions.js';
import { matchers } from './expect/matchers.js';

declare module 'vitest' {
  interface Matchers extends HomeAssertions {}
}

expect.extend(matchers);
