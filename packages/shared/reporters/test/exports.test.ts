import { expect, test } from 'vitest';
import * as reporters from '../src/index.js';

test('the exports are pinned', () => {
  expect(Object.keys(reporters).sort()).toEqual([
    'REPORTER_NAMES',
    'createReporter',
    'defaultFileName',
    'escapeMarkdown',
    'formatComparison',
    'formatExhibits',
    'formatRate',
    'printable',
    'renderServedPage',
    'reporterForContent',
    'reporterForFile',
  ]);
});
