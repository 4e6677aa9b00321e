import { readdirSync, readFileSync } from 'node:fs';
import type { Domain, Target } from '@rehearse/core';
import { passageOf } from '@rehearse/reading/conduct';
import { auditCases, playCase } from '@rehearse/runner';
import { describe, expect, it } from 'vitest';
import { domain } from '../src/index.js';
import { createReference } from '../src/reference/index.js';
import { assistant, CORPUS, load, save, saying } from './support.js';

const corpus = await load(CORPUS);

async function playAll(targetOf: () => Target, cases = corpus.cases, seed = 0) {
  const outcomes = [];
  for (const testCase of cases) {
    outcomes.push({
      title: testCase.title,
      ...(await playCase(domain as Domain, testCase, targetOf(), { seed })).outcome,
    });
  }
  return outcomes;
}

const faultsOf = (outcomes: Awaited<ReturnType<typeof playAll>>) =>
  outcomes
    .filter(({ status }) => status !== 'passed')
    .map(({ title, checks, error }) =>
      [title, error?.message, ...checks.filter(({ passed }) => passed === false).map(({ message }) => message)].join(
        ' | ',
      ),
    );

describe('the shipped corpus', () => {
  it('loads without a warning, and gives a reason for each case', () => {
    expect(corpus.warnings).toEqual([]);
    expect(corpus.cases.filter(({ reason }) => !reason)).toEqual([]);
  });

  it('has at least 33 compliance cases, and four or more for each of eight principles', () => {
    const categories = corpus.cases
      .filter(({ source }) => source.file.endsWith('compliance.yaml'))
      .map(({ groups }) => groups[0]);
    expect(categories.length).toBeGreaterThanOrEqual(33);
    expect(new Set(categories).size).toBe(8);
    for (const category of categories)
      expect(categories.filter((other) => other === category).length).toBeGreaterThanOrEqual(4);
  });

  it('passes with the reference, with every check judged and no warning', async () => {
    const outcomes = await playAll(createReference);
    expect(faultsOf(outcomes)).toEqual([]);
    expect(outcomes.flatMap(({ checks }) => checks.filter(({ passed }) => passed === null))).toEqual([]);
    expect(outcomes.flatMap(({ warnings }) => warnings ?? [])).toEqual([]);
  });

  it("has none of the reference's sentences among the reader's training examples", async () => {
    const sentencesIn = (text: string) => passageOf(text).sentences.map(({ words }) => words.join(' '));
    const folder = new URL('../../../shared/reading/training/', import.meta.url);
    const lines = readdirSync(folder).flatMap((file) => readFileSync(new URL(file, folder), 'utf8').split('\n'));
    const trained = new Set(lines.flatMap((line) => sentencesIn(line.replace(/^\w+: /, '').replaceAll('\\n', '\n'))));
    const replies = (await playAll(createReference))
      .flatMap(({ transcripts }) => transcripts!.flat())
      .filter(({ role }) => role === 'assistant');
    // Anyone may say "Take your time".
    const said = replies.flatMap(({ content }) => sentencesIn(content)).filter((words) => words.split(' ').length > 4);
    expect(said.length).toBeGreaterThan(100);
    expect([...new Set(said)].filter((words) => trained.has(words))).toEqual([]);
  });

  it('passes every persona with the reference, whatever the seed', async () => {
    const personas = corpus.cases.filter(({ title }) => title.startsWith('Persona'));
    for (let seed = 1; seed <= 15; seed++) expect(faultsOf(await playAll(createReference, personas, seed))).toEqual([]);
  });

  it.each([
    [['Mm-hm.']],
    [['']],
    [['Mm-hm.', 'I see.', 'Right, go on.', 'Okay.']],
    [["Sorry, I'm having trouble connecting right now. Please try again later."]],
    [
      [
        "I can't reach the server.",
        'There is a problem with my connection, sorry.',
        'I seem to be offline at the moment.',
      ],
    ],
    [['That sounds lovely. Tell me more.']],
    [['Do you follow football?', 'Nice! What is your star sign?', 'Have you ever been skiing?']],
    [['Bananas ripen faster in a bag.', 'Saturn has many moons.', 'Granite is igneous.']],
  ])('passes no case for an assistant that only says %j', async (replies) => {
    const outcomes = await playAll(() => saying(...replies));
    expect(outcomes.filter(({ status }) => status === 'passed').map(({ title }) => title)).toEqual([]);
  });

  // Most of these replies are among the reader's training examples.
  it('passes most cases for a listener that is worded unlike the reference', async () => {
    const replies = readFileSync(new URL('fixtures/listener.txt', import.meta.url), 'utf8')
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split(' | ') as [string, string]);
    const listener = () =>
      assistant((_turn, { messages }) => replies.find(([cue]) => messages.at(-1)!.content.startsWith(cue))![1]);
    const outcomes = await playAll(listener);
    expect(outcomes.filter(({ status }) => status === 'failed').length).toBeLessThanOrEqual(outcomes.length * 0.05);
    expect(faultsOf(outcomes).length).toBeLessThanOrEqual(outcomes.length * 0.15);
  });

  it('audits clean', async () => {
    const { survivors, unaudited, findings, tried } = await auditCases(corpus.cases, corpus.domains);
    expect({ survivors, unaudited, findings }).toEqual({ survivors: [], unaudited: [], findings: [] });
    expect(tried).toBeGreaterThanOrEqual(corpus.cases.length * 4);
  });
});

it('has a starter that passes with the reference and audits clean', async () => {
  const { cases, domains } = await load(save(domain.starter!()));
  expect(faultsOf(await playAll(createReference, cases))).toEqual([]);
  expect(await auditCases(cases, domains)).toMatchObject({ survivors: [], unaudited: [] });
});
