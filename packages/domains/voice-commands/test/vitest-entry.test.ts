import { expect, test } from 'vitest';
import '../src/vitest.js';

test('the vitest entry registers the matchers', () => {
  expect([{ name: 'pause', arguments: {} }]).toCallTool('pause');
});
