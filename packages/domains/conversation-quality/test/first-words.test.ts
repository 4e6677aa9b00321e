import { expect, it } from 'vitest';
import '../src/vitest.js';

it('holds a streamed reply to the budget by its first words', () => {
  expect({ latency_ms: 9000, first_words_ms: 300, timings: { total_ms: 9000 } }).toMeetLatencyBudget();
  expect(() => expect({ latency_ms: 9000, first_words_ms: 2500 }).toMeetLatencyBudget()).toThrow('to the first words');
  expect({ latency_ms: 9000, first_token_ms: 300 }).not.toMeetLatencyBudget();
});
