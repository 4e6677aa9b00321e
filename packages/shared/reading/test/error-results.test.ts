import { expect, it } from 'vitest';
import { isErrorResult } from '../src/actions/call-content.js';

it.each([
  'Error: busy',
  'TimeoutError: no answer',
  'requests.exceptions.HTTPError: 502',
  'Traceback (most recent call last):\n  File "a.py"',
  'An error occurred while running the tool.',
  'MCP error -32602: bad arguments',
  'HTTP 503',
  { status: 500, message: 'Internal Server Error' },
  { statusCode: '404' },
  { status_code: 429 },
  { response_type: 'error' },
  { result: 'failed' },
  { errorMessage: 'busy' },
])('takes %j for an error', (result) => expect(isErrorResult(result)).toBe(true));

it.each([
  'No errors found',
  'Terror: a novel',
  '500 grams',
  'HTTP 200',
  { status: 200, code: 415 },
  { result: 500 },
  { result: 'Failed States, by Noam Chomsky' },
  { error: null, errorMessage: '', errors: [] },
])('takes %j for a result', (result) => expect(isErrorResult(result)).toBe(false));
