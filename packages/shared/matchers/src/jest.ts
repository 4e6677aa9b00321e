import { extendJest } from '@rehearse/core/expect';
import type {} from 'expect';
import type { ReplyAssertions } from './expect/assertions.js';
import { matchers } from './expect/matchers.js';

declare global {
  namespace jest {
    interface Matchers<R> extends ReplyAssertions<R> {}
    interface Expect extends ReplyAssertions<unknown> {}
  }
}

declare module 'expect' {
  interface Matchers<R> extends ReplyAssertions<R> {}
}

extendJest('@rehearse/matchers', matchers);
