import { expect } from 'vitest';
import type { ReplyAssertions } from './expect/assertions.js';
import { matchers } from './expect/matchers.js';

declare module 'vitest' {
  interface Matchers extends ReplyAssertions {}
}

expect.extend(matchers);
