import { type Case, type Domain, type Judgement, localTarget, type Problem, type Ruling } from '@rehearse/core';
import { readRulings } from '../reading/rulings-file.js';
import type { Sample } from './sample.js';

const unused = localTarget('rulings', () => () => '');

/** A domain whose cases are a person's rulings. The offline answer is the one stored in each ruling. */
const rulingsDomain: Domain<Ruling, null> = {
  name: 'rulings',
  load: () => [],
  perform: async () => null,
  judge({
    spec: { check = 'ruling', statement = '', conversation = [], facts = {}, offline },
  }: Case<Ruling>): Judgement {
    const messages = conversation.flatMap(({ judge }, at) => (judge ? at : []));
    const passed = offline === 'right' || (offline === 'wrong' ? false : null);
    const reading = { statement, messages, quotes: [], decisive: true };
    return {
      checks: [{ name: check, passed, unclear: passed === null, message: statement, reading }],
      transcripts: [conversation],
      facts: [facts],
    };
  },
};

export function samplesOfRulings(file: string, onWarning?: (problem: Problem) => void): Sample[] {
  const ruled = new Map(
    readRulings(file).flatMap((entry) => (entry.ruling === null ? [] : [[entry.key, entry] as const])),
  );
  return [...ruled.values()].flatMap((spec, index) => {
    const { key, check = 'ruling', statement, conversation } = spec;
    if (statement === undefined || !conversation?.some(({ judge }) => judge)) {
      onWarning?.({ file, message: `the ruling ${key} lacks its statement or its conversation, and is left out` });
      return [];
    }
    const testCase = {
      id: key,
      index,
      domain: rulingsDomain.name,
      title: check,
      tags: [],
      groups: [],
      source: { file },
      spec,
    };
    return { check, isRight: spec.ruling === 'right', domain: rulingsDomain as Domain, testCase, assistant: unused };
  });
}
