import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createRedactor, localTarget, type Message, type Target, TargetError } from '@rehearse/core';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { openCassette } from '../src/cassette/index.js';

const folder = fs.mkdtempSync(join(tmpdir(), 'recording-'));
const newFile = () => join(folder, `${randomUUID()}.json`);
const bot = (answer, name = 'bot') => localTarget(name, () => (request) => answer(request.messages.at(-1)!.content));
const down = (kind: any = 'outage') => Promise.reject(new TargetError(kind, 'down'));

/** Gives the replies, or the kind of error. */
async function talk(target: Target, key: string, said = [key], trial = 0) {
  const messages: Message[] = [];
  const replies: string[] = [];
  try {
    const session = await target.open({ conversationId: 'c', take: { key, trial } });
    try {
      for (const content of said) {
        messages.push({ role: 'user', content });
        replies.push((await session.send({ messages: [...messages] })).text);
      }
    } finally {
      await session.close?.();
    }
    return replies.join(' ');
  } catch (error: any) {
    return error.kind ?? error.message;
  }
}

async function record(file: string, target: Target, play, options = {}) {
  const warnings: string[] = [];
  const onWarning = ({ message }) => warnings.push(message);
  const cassette = await openCassette(file, { mode: 'record', onWarning, ...options });
  await play(cassette.record(target));
  await cassette.close();
  return warnings;
}
const player = (file: string) => openCassette(file, { mode: 'replay' });
const replay = async (file: string, name = 'bot') => (await player(file)).replay(name);

describe('recording again', () => {
  test('leaves each case its last whole answers, through subsets, outages, caps and kills', async () => {
    const fate = fc.constantFrom('played', 'left out', 'outage', 'crash', 'budget');
    const run = fc.record({ fates: fc.tuple(fate, fate, fate), failsAt: fc.nat(1), isKilled: fc.boolean() });
    const property = fc.asyncProperty(fc.array(run, { minLength: 1, maxLength: 4 }), async (runs) => {
      const file = newFile();
      const expected = new Map<string, string>();
      for (const [number, { fates, failsAt, isKilled }] of runs.entries()) {
        const cassette = await openCassette(file, { mode: 'record' });
        for (const [index, kind] of fates.entries()) {
          if (kind === 'left out') continue;
          const target = bot((said) => (kind !== 'played' && said === `turn ${failsAt}` ? down(kind) : `v${number}`));
          const replies = await talk(cassette.record(target), `case ${index}`, ['turn 0', 'turn 1']);
          if (kind === 'played') expected.set(`case ${index}`, replies);
        }
        if (!isKilled) await cassette.close();
      }
      for (const [key, replies] of expected) {
        expect(await talk(await replay(file), key, ['turn 0', 'turn 1'])).toBe(replies);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });

  const recorded = async (play = (target) => Promise.all([talk(target, 'a'), talk(target, 'b')])) => {
    const file = newFile();
    await record(
      file,
      bot(() => 'old'),
      play,
    );
    return file;
  };

  test('says what it kept, and leaves the file alone when nothing answers', async () => {
    const file = await recorded();
    const text = fs.readFileSync(file, 'utf8');
    const outage = await record(
      file,
      bot(() => down(), 'other'),
      (target) => talk(target, 'a'),
    );
    expect([outage, fs.readFileSync(file, 'utf8')]).toEqual([[expect.stringContaining('got no answer')], text]);
    const subset = await record(
      file,
      bot(() => 'new'),
      (target) => talk(target, 'a'),
    );
    expect(subset).toEqual([expect.stringContaining('keeps 1 earlier conversation ')]);
  });

  test('does not hide a new call behind the outage that followed it', async () => {
    const both = (target) => talk(target, 'a', ['one', 'two']);
    const file = await recorded(both);
    const unlock = { tool_calls: [{ name: 'unlock', arguments: {} }] };
    await record(
      file,
      bot((said) => (said === 'one' ? unlock : down())),
      both,
    );
    expect(await both(await replay(file))).toBe('outage');
  });

  test('keeps the later answers of a conversation that stopped early', async () => {
    const file = await recorded((target) => talk(target, 'a', ['one', 'two']));
    await record(
      file,
      bot(() => 'old'),
      (target) => talk(target, 'a', ['one']),
    );
    expect(await talk(await replay(file), 'a', ['one', 'two'])).toBe('old old');
  });

  test.each([
    ['old', 'old'],
    ['new', 'cassette_miss'],
  ])("after one trial that answers %s, the earlier recording's second trial gives %s", async (answer, second) => {
    const file = await recorded((target) => Promise.all([0, 1].map((trial) => talk(target, 'a', ['hi'], trial))));
    await record(
      file,
      bot(() => answer),
      (target) => talk(target, 'a', ['hi']),
    );
    expect(await talk(await replay(file), 'a', ['hi'], 1)).toBe(second);
  });

  test('with another target moves on to it, and keeps the first under its name', async () => {
    const file = await recorded();
    await record(
      file,
      bot(() => 'new', 'other'),
      (target) => talk(target, 'a'),
    );
    expect((await player(file)).targets).toEqual(['other']);
    expect(await talk(await replay(file), 'b')).toBe('old');
  });

  test('keeps what was heard through an outage of speech', async () => {
    const file = newFile();
    for (const live of [async () => 'heard', down]) {
      const cassette = await openCassette(file, { mode: 'record' });
      await cassette.exchange('speech', { text: 'hi' }, live).catch(() => {});
      await cassette.close();
    }
    expect(await (await player(file)).exchange('speech', { text: 'hi' }, down)).toBe('heard');
  });

  test('reports a run that recorded to the same file meanwhile', async () => {
    const file = newFile();
    const overlapped = record(
      file,
      bot(() => 'one'),
      async (target) => {
        await talk(target, 'a');
        await record(
          file,
          bot(() => 'two'),
          (other) => talk(other, 'b'),
        );
      },
    );
    await expect(overlapped).rejects.toThrow('replaced during the recording');
  });
});

test('a full disk is bad input for every later case, and a resumed recording is whole', async () => {
  const file = newFile();
  const outcomes: string[] = [];
  await record(file, bot(String), async (target) => {
    await talk(target, 'a');
    const append = vi.spyOn(fs, 'appendFileSync').mockImplementationOnce((descriptor, text) => {
      fs.writeSync(descriptor as number, String(text).slice(0, 9));
      throw Object.assign(new Error('no space left'), { code: 'ENOSPC' });
    });
    syncBuiltinESMExports();
    onTestFinished(() => {
      append.mockRestore();
      syncBuiltinESMExports();
    });
    outcomes.push(await talk(target, 'b'), await talk(target, 'c'));
  });
  expect(outcomes).toEqual(Array(2).fill(expect.stringMatching(/cassette cannot be written.*--resume/)));
  await record(file, bot(String), (target) => talk(target, 'b'), { keep: true });
  expect([await talk(await replay(file), 'a'), await talk(await replay(file), 'b')]).toEqual(['a', 'b']);
});

describe('a replay', () => {
  const redact = createRedactor(['hunter2hunter2', 'another-secret']);

  test.each([
    ['leaks a secret', 'hi', 'It is hunter2hunter2', 'cassette_miss'],
    ['leaks one as a key', 'hi', { tool_calls: [{ name: 't', arguments: { hunter2hunter2: 1 } }] }, 'cassette_miss'],
    ['leaks another than it was given', 'use another-secret', 'hunter2hunter2', 'cassette_miss'],
    ['repeats one', 'use another-secret or hunter2hunter2.', 'hunter2hunter2 it is', 'hunter2hunter2 it is'],
    ['masks it by itself', 'hi', 'It is [redacted]', 'It is [redacted]'],
  ])('of an assistant that %s gives the true reply or none', async (_name, said, answer, expected) => {
    const file = newFile();
    await record(
      file,
      bot(() => answer),
      (target) => talk(target, 'a', [said]),
      { redact },
    );
    expect(fs.readFileSync(file, 'utf8')).not.toMatch(/hunter2|another-secret/);
    expect(await talk(await replay(file), 'a', [said])).toBe(expected);
  });

  test('meets a fault at the end of a conversation, however early it stops', async () => {
    const file = newFile();
    const open = async () => ({ send: async () => ({ text: 'ok', tool_calls: [] }), close: () => down('crash') });
    await record(file, { name: 'bot', capabilities: {}, open }, (target) => talk(target, 'a', ['one', 'two']));
    expect(await talk(await replay(file), 'a', ['one'])).toBe('crash');
  });

  test('gives no verdict on a conversation whose end was not recorded', async () => {
    const file = newFile();
    const killed = (await openCassette(file, { mode: 'record' })).record(bot(String));
    const session = await killed.open({ conversationId: 'c', take: { key: 'a', trial: 0 } });
    await session.send({ messages: [{ role: 'user', content: 'a' }] });
    expect(await talk(await replay(file), 'a')).toBe('cassette_miss');
  });

  test("does not answer a new case from another's second conversation, or from a masked word", async () => {
    const file = newFile();
    const play = (target) => Promise.all([talk(target, 'aaaaaaaaaaaa.1', ['hi']), talk(target, 'hunter2hunter2')]);
    await record(
      file,
      bot(() => 'ok'),
      play,
      { redact },
    );
    const target = await replay(file);
    expect(await talk(target, 'bbbbbbbbbbbb.1', ['hi'])).toBe('ok');
    expect(await talk(target, 'bbbbbbbbbbbb.0', ['hi'])).toBe('cassette_miss');
    expect(await talk(target, 'stop')).toBe('cassette_miss');
  });

  test('gives a renamed case the slowest of the answers that could be its own', async () => {
    const file = newFile();
    const latencies = [5, 900];
    const play = (target) => Promise.all([talk(target, 'a', ['hi']), talk(target, 'b', ['hi'])]);
    await record(
      file,
      bot(() => ({ text: 'ok', latency_ms: latencies.shift() })),
      play,
    );
    const session = await (await replay(file)).open({ conversationId: 'c', take: { key: 'new', trial: 0 } });
    expect(await session.send({ messages: [{ role: 'user', content: 'hi' }] })).toMatchObject({ latency_ms: 900 });
  });

  test('finds a target whose stored name has a key that is masked today', async () => {
    const file = newFile();
    await record(file, bot(String, 'http://a/?auth_token=x'), (target) => talk(target, 'a'), { redact: String });
    expect(await talk(await replay(file, 'http://a/?auth_token=[redacted]'), 'a')).toBe('a');
  });

  test.each(['{"in":7,"step":{"action":"close","error":{}}}', '{"steps":[]}'])('refuses the line %s', async (line) => {
    const file = newFile();
    fs.writeFileSync(file, `{"format":1,"kind":"cassette"}\n${line}\n`);
    await expect(player(file)).rejects.toThrow(':2: this line is not part of a cassette');
  });
});
