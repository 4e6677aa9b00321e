import { expect } from 'vitest';
import type { ConversationAssertions } from './expect/assertions.js';
import { matchers } from './expect/matchers.js';

declare module 'vitest' {
  interface Matchers extends ConversationAssertions {}
}

expect.extend(matchers);
