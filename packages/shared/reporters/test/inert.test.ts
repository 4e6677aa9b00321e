import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { repeatCommand } from '../src/content/command.js';
import { printable } from '../src/index.js';
import { printed, reportOf, saying } from './fixtures.js';
import { elementsOf } from './xml.js';

const PIECES = [
  ...['\x1b[2J', '\x1b]0;title\x07', '\x9b1m', '\r', '\n', '\t', '\0', '\b', '\u202E', '\u2028', '\uFFFF', '\uD800'],
  ...['\n::error::x', '##[group]', ']]>', '<b>', '</failure>', '&amp;', '"', "'", '\\', '`', '``', '|', ' ', '%0A'],
  ...[
    '![a](b)',
    '[a](b)',
    'http://a.test',
    'www.a.test',
    'a@b.test',
    '**b**',
    '_i_',
    '~~s~~',
    '# ',
    '1. ',
    '- ',
    '---',
  ],
  ...['$HOME', '*', '!', 'é', '😀', 'word'],
];
const oddText = fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }).map((pieces) => pieces.join(''));
const forOddText = (check: (text: string) => Promise<void>) =>
  fc.assert(
    fc.asyncProperty(oddText, async (text) => void (await check(text))),
    { seed: 11, numRuns: 250 },
  );

test('printable spells controls out, and keeps lines and ordinary text', () => {
  expect(printable('a\x1b[31m\rb\u202E')).toBe('a\\x1b[31m\\x0db\\u202e');
  expect(printable('one\r\n\ttwo 家 😀 http://[::1]')).toBe('one\n\ttwo 家 😀 http://[::1]');
  expect(printable('x\n  ::error::y ##[group]')).toBe('x\n  :\\:error::y ##\\[group]');
});

test('the terminal gets no control character, no command and no extra line', () =>
  forOddText(async (text) => {
    const output = await printed('terminal', [saying(`x${text}`)]);
    expect(output.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Cs}\u2028\u202E]|##\[/u);
    expect(output).not.toMatch(/^\s*::/m);
    expect(output.split('\n').length).toBe((await printed('terminal', [saying('x')])).split('\n').length);
  }));

test('JUnit is well formed', () =>
  forOddText(async (text) => {
    const names = elementsOf(await printed('junit', [saying(text)])).map(({ name }) => name);
    expect(names.join(' ')).toBe('testsuites testsuite properties property property testcase failure');
  }));

test('Markdown renders to the same elements as for plain words', async () => {
  const tagsFor = async (text: string) => (await marked(await printed('markdown', [saying(text)]))).match(/<\w+/g);
  const plain = await tagsFor('x');
  await forOddText(async (text) => expect(await tagsFor(`${text}x`)).toEqual(plain));
});

test('GitHub gets one command for the verdict and one for the row', () =>
  forOddText(async (text) => {
    expect(await printed('github', [saying(text)])).toMatch(/^(::error [^\p{Cc}]+\n){2}$/u);
  }));

test('JSON gives the text back', () =>
  forOddText(async (text) => expect(JSON.parse(await printed('json', [saying(text)])).results[0].text).toBe(text)));

test.skipIf(process.platform === 'win32')('a shell reads the repeat command back word for word', () => {
  const words = [...fc.sample(oddText, { seed: 3, numRuns: 300 }), '', 'a=b', '~'].filter(
    (word) => !/[\0\p{Cs}]/u.test(word),
  );
  const command = repeatCommand({ ...reportOf([]).run, command: words }, { index: 4 })!;
  const output = execFileSync('bash', ['--norc', '-c', `printf '%s\\0' ${command}`], {
    env: { LC_ALL: 'C.UTF-8' },
    encoding: 'utf8',
  });
  expect(output.split('\0')).toEqual([...words, '-t', '4', '']);
  expect(printable(command)).toBe(command);
});

test('a run on Windows gets a repeat command for its shells', () => {
  const command = ['rehearse', 'run', 'suites\\a.yaml', 'my suites', "exec:python it's.py", '$env:KEY "%x%"\n'];
  expect(repeatCommand({ ...reportOf([]).run, command, platform: 'win32' }, { index: 4 })).toBe(
    `rehearse run suites\\a.yaml "my suites" "exec:python it's.py" ` +
      '"$([char]36)env:KEY $([char]34)$([char]37)x$([char]37)$([char]34)$([char]10)" -t 4',
  );
});
