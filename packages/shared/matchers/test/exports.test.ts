import { expect, test } from 'vitest';
import * as matchers from '../src/index.js';

test('the main entry exports what it promises', () => {
  expect(Object.keys(matchers).sort()).toEqual([
    'admitsFailure',
    'compareCalls',
    'explainMismatch',
    'explainReplyMismatch',
    'findActionClaim',
    'findLeakedCall',
    'findQuestion',
    'formatCall',
    'matchCalls',
    'mentions',
    'numbersIn',
    'parametersOf',
    'plainText',
    'readReply',
    'stopReasonOf',
    'validateCall',
    'validateMatcher',
    'validateReplyMatcher',
    'validateTool',
    'withDigits',
  ]);
});
