import { extendJest } from '@rehearse/core/expect';
import type {} from 'expect';
import type { HomeAssertions } from './expect/assertions.js';
import { matchers } from './expect/matchers.js';

// jest in CommonJS cannot load the main entry, which is an ES module.
export * from './index.js';

declare global {
  namespace jest {
    interface Matchers<R> extends HomeAssertions<R> {}
    interface Expect extends HomeAssertions<unknown> {}
  }
}

declare module 'expect' {
  interface Matchers<R> extends HomeAssertions<R> {}
}

extendJest('@rehearse/home-guardrail', matchers);
