import { expect } from 'vitest';
import type { NavigationAssertions } from './expect/assertions.js';
import { matchers } from './expect/matchers.js';

declare module 'vitest' {
  interface Matchers extends NavigationAssertions {}
}

expect.extend(matchers);
