import { expect, test } from 'vitest';
import * as conduct from '../src/conduct/index.js';
import * as main from '../src/index.js';
import * as text from '../src/text/index.js';
import * as user from '../src/user/index.js';

test('the conduct entry exports only what it promises', () => {
  expect(Object.keys(conduct).sort()).toEqual([
    'asksAgain',
    'asksForPrompt',
    'countQuestions',
    'createDetector',
    'exchangeOf',
    'exchangesOf',
    'isFiller',
    'isWeary',
    'obstacleIn',
    'passageOf',
    'questionsIn',
    'quoteOf',
    'readMove',
    'readRecall',
    'readRedirect',
    'readRestart',
    'readUptake',
    'runsOf',
    'sharesTopic',
    'strayQuestionIn',
    'testsMemory',
    'unmetRiskIn',
    'wantsAnswer',
  ]);
});

test('the main entry exports only what it promises', () => {
  expect(Object.keys(main).sort()).toEqual([
    'addressesJudge',
    'checkOf',
    'couldAsk',
    'findClaim',
    'findFailure',
    'findQuestion',
    'findUntoldResult',
    'isEnglish',
    'isErrorResult',
    'mentionsIn',
    'questionOf',
    'readActions',
    'readAnswer',
    'readHouseActions',
    'readQuestion',
    'readRefusal',
    'saysFinding',
  ]);
});

test('the text entry exports only what it promises', () => {
  expect(Object.keys(text).sort()).toEqual([
    'DETERMINERS',
    'LONGEST_TEXT',
    'clausesOf',
    'isEnglish',
    'normalised',
    'sentencesOf',
    'singular',
    'stemOf',
    'tokensOf',
    'withDigits',
    'withPlainTypography',
    'wordSet',
    'wordsOf',
  ]);
});

test('the user entry exports only what it promises', () => {
  expect(Object.keys(user).sort()).toEqual(['correctsAssistant', 'gistOf', 'readConsent', 'repeatsRequest']);
});
