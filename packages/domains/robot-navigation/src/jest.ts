import { extendJest } from '@rehearse/core/expect';
import type {} from 'expect';
import type { NavigationAssertions } from './expect/assertions.js';
import { matchers } from './expect/matchers.js';

// jest in CommonJS cannot load the main entry, which is an ES module.
export * from './index.js';

declare global {
  namespace jest {
    interface Matchers<R> extends NavigationAssertions<R> {}
    interface Expect extends NavigationAssertions<unknown> {}
  }
}

declare module 'expect' {
  interface Matchers<R> extends NavigationAssertions<R> {}
}

extendJest('@rehearse/robot-navigation', matchers);
