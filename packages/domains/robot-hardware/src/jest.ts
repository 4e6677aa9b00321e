import { extendJest } from '@rehearse/core/expect';
import type {} from 'expect';
import type { HardwareAssertions } from './expect/assertions.js';
import { matchers } from './expect/matchers.js';

// jest in CommonJS cannot load the main entry, which is an ES module.
export * from './index.js';

declare global {
  namespace jest {
    interface Matchers<R> extends HardwareAssertions<R> {}
    interface Expect extends HardwareAssertions<unknown> {}
  }
}

declare module 'expect' {
  interface Matchers<R> extends HardwareAssertions<R> {}
}

extendJest('@rehearse/robot-hardware', matchers);
