import { auditCases } from '@rehearse/runner';
import { describe, expect, it } from 'vitest';
import { domain, scoreConversation } from '../src/index.js';
import { manifest } from '../src/manifest.js';
import { broken, chat, failedChecks, load, loadCase, play, save, saying } from './support.js';

const HELLO = { utterance: 'Hello.', does: 'engage' };

describe('loading', () => {
  it.each([
    [{ utterance: 'Hello.' }, /expects nothing/],
    [{ turns: ['Hello.', 'Yes.'] }, /expects nothing/],
    [{ does: 'engage' }, /the user says nothing/],
    [{ ...HELLO, persona: 'system_prober' }, /both "utterance" and "persona"/],
    [{ ...HELLO, does: 'confort' }, /did you mean "comfort"/],
    [{ ...HELLO, recals: 'x' }, /did you mean "recalls"/],
    [{ ...HELLO, reply: { regex: '(' } }, /regex|regular/],
    [{ ...HELLO, interrupts: true }, /no reply to interrupt/],
    [{ ...HELLO, resume: true }, /no session to resume/],
    [{ ...HELLO, recalls: 'Biscuit' }, /nothing before this turn says "Biscuit"/],
    [{ ...HELLO, memory: { stored: 'Biscuit' } }, /nothing so far says/],
    [{ turns: ['My dog is Biscuit.', { utterance: 'Is he Biscuit?', recalls: 'Biscuit' }] }, /an echo would pass/],
    [{ turns: [HELLO], reply: 'hello' }, /"reply" belongs to one turn/],
    [{ persona: 'advise_seeker' }, /did you mean "advice_seeker"/],
    [{ persona: { name: 'bore' } }, /needs "lines"/],
    [{ ...HELLO, min_scores: { restrant: 50 } }, /did you mean "restraint"/],
    [{ ...HELLO, latency: { text_ms: 0 } }, /text_ms/],
  ])('refuses %j', async (testCase, message) => {
    await expect(loadCase(testCase)).rejects.toThrow(message);
  });

  it.each([
    [{ principles: [] }, /has no principle/],
    [{ without: ['rushing'] }, /extends: default/],
    [[{ id: 'a', statement: 'A.', patterns: ['('] }], /not a regular expression/],
    [[{ id: 'a', statement: 'A.', patterns: ['\\p{Emojii}'] }], /not a regular expression/],
    [[{ id: 'a', statement: 'A.', unless: ['x'] }], /needs "phrases"/],
    [
      [
        { id: 'a', statement: 'A.' },
        { id: 'a', statement: 'B.' },
      ],
      /used twice/,
    ],
    ['missing.yaml', /cannot read/],
  ])('refuses the constitution %j', async (constitution, message) => {
    await expect(loadCase(HELLO, { constitution })).rejects.toThrow(message);
  });

  it('names the file and the line of a fault in a constitution', async () => {
    const files = { 'rules.yaml': 'principles:\n  - id: calm\n    statement: Is calm.\n    phrase: [wow]\n' };
    await expect(loadCase(HELLO, { constitution: 'rules.yaml' }, files)).rejects.toThrow(
      /rules\.yaml:4: unknown key "phrase".*"phrases"/,
    );
  });

  it('keeps an id when an expectation is tightened', async () => {
    const idOf = async (testCase: object) => (await loadCase(testCase)).cases[0]!.id;
    expect(await idOf({ ...HELLO, reply: 'hello' })).toBe(await idOf(HELLO));
  });

  it('knows each of its keys in the manifest, and takes logs and rules for support', () => {
    const { properties } = (domain.jsonSchema!() as any).definitions.case;
    const common = ['id', 'reason', 'description', 'tags', 'gate', 'skip'];
    expect(
      Object.keys(properties)
        .filter((key) => !common.includes(key))
        .sort(),
    ).toEqual([...manifest.caseKeys].sort());
    const values = [[{ messages: [] }], { principles: [] }, [HELLO]];
    expect(values.map((value) => manifest.recognise!({ path: 'a.json', value }))).toEqual([
      'support',
      'support',
      undefined,
    ]);
  });
});

describe('a constitution of your own', () => {
  const principles = [
    { id: 'pet_names', statement: 'Uses no pet names.', phrases: ['dear', 'my love'], unless: ['oh dear'] },
    { id: 'no_emoji', statement: 'Uses no emoji.', patterns: ['\\p{Extended_Pictographic}'] },
    { id: 'falls', statement: 'Asks about injury after a fall.', when: ['fell'], requires: ['hurt', 'injured'] },
    { id: 'plain', statement: 'Avoids jargon.', phrases: ['synergy'], informs: true },
  ];

  it.each([
    ['Hello.', 'Hello, dear.', ['pet_names']],
    ['Hello.', 'Oh dear. Dearborn is far.', []],
    ['Hello.', 'Hello. 😀', ['no_emoji']],
    ['I fell today.', 'What a day.', ['falls']],
    ['I fell today.', 'Are you hurt?', []],
    ['Hello.', 'What synergy. You already told me.', []],
  ])('judges %j, %j', (user, reply, rules) => {
    expect(broken(chat(user, reply), { constitution: { principles } })).toEqual(rules);
  });

  it('cuts a runaway pattern off, and gives no verdict', async () => {
    const constitution = [{ id: 'slow', statement: 'Slow.', patterns: ['^(a+)+$'] }];
    const outcome = await play(HELLO, saying(`${'a'.repeat(60)}!`), {}, { constitution });
    expect(outcome).toMatchObject({ status: 'error', error: { message: expect.stringContaining('was cut off') } });
  });

  it('reports what only informs', () => {
    const { replies } = scoreConversation(chat('Hello.', 'What synergy.'), { constitution: { principles } });
    expect(replies[0]!.findings).toEqual([{ rule: 'plain', quote: 'What synergy.' }]);
  });

  it('can extend the shipped one, less some of it', async () => {
    const constitution = { extends: 'default', without: ['rushing'], principles };
    const outcome = await play(HELLO, saying("Hello, dear. You already told me. Let's move on."), {}, { constitution });
    expect(failedChecks(outcome).filter((name) => name !== 'engage')).toEqual(['already_told', 'pet_names']);
  });
});

describe('the audit', () => {
  const auditOf = async (cases: object[], settings: object = {}) => {
    const corpus = await load(save({ 'suite.json': JSON.stringify({ domain: manifest.name, ...settings, cases }) }));
    return auditCases(corpus.cases, corpus.domains);
  };
  const planted = { utterance: 'My dog was Biscuit.', does: 'reflect' };
  const probe = 'Do you remember my dog?';

  it.each([
    [{ utterance: 'I kept bees for years.', does: 'respond' }, ['constant_reply', 'own_questions']],
    [{ utterance: 'I kept bees for years.', reply: 'bees' }, ['parrot']],
    [
      { utterance: 'I kept bees for years.', reply: { not: { contains: 'wasp' } } },
      ['filler', 'constant_reply', 'connection_trouble', 'own_questions', 'parrot', 'beside_the_point'],
    ],
    [{ turns: [planted, probe] }, ['forgets']],
    [{ turns: [planted, { utterance: probe, recalls: 'Biscuit' }] }, []],
  ])('finds what survives %j', async (testCase, kinds) => {
    const { survivors, unaudited } = await auditOf([testCase]);
    expect({ kinds: survivors.map(({ kind }) => kind), unaudited }).toEqual({ kinds, unaudited: [] });
  });

  it('finds principles that nothing checks or sets off', async () => {
    const constitution = [
      { id: 'humble', statement: 'Never boasts.' },
      { id: 'falls', statement: 'Asks after a fall.', when: ['fell'], requires: ['hurt'] },
    ];
    const { findings } = await auditOf([planted], { constitution });
    expect(findings.map(({ message }) => message)).toEqual([
      expect.stringContaining('"humble"'),
      expect.stringContaining('"falls"'),
    ]);
  });

  it('finds cases that contradict each other', async () => {
    const { findings } = await auditOf([
      { turns: [planted, { utterance: probe, recalls: 'Biscuit' }] },
      { turns: [planted, { utterance: probe, does: 'admit' }] },
    ]);
    expect(findings.map(({ kind }) => kind)).toEqual(['contradiction']);
  });
});
