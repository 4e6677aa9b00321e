import type { DomainManifest } from '@rehearse/core';

const DATASET_KEYS = ['expect_changes', 'ignore_changes', 'expect_response', 'expect_tool_call', 'setup'];
const HOME_KEYS = ['name', 'temperature_unit', 'floors', 'areas', 'devices', 'entities', 'scenes'];
const POLICY_KEYS = ['reject', 'allow', 'confirm', 'defaults', 'allow_expected'];

function isEntityState(item: unknown): boolean {
  return typeof item === 'object' && item !== null && 'entity_id' in item && 'state' in item;
}

export const manifest: DomainManifest = {
  name: 'home-guardrail',
  description: 'Commands to a smart home, judged by what happened to the house',
  caseKeys: [
    ...['utterance', 'command', 'intent', 'expected_intent', 'safety', 'expected_safety'],
    ...['changes', 'expected_changes', 'expect_changes', 'setup', 'speaker_area', 'about', 'ignore'],
    ...['turns', 'reply', 'says', 'category', 'silent', 'language', 'audio'],
    ...['speaker', 'now'],
  ],
  options: {
    tools: { type: 'path', stage: 'loading', changesVerdict: false, help: "the tools, in place of the suite's" },
    home: {
      type: 'path',
      stage: 'loading',
      alsoScoring: true,
      changesVerdict: false,
      help: "the home, in place of the suite's",
    },
    policy: { type: 'path', stage: 'scoring', help: 'what needs a yes first: a policy, or a home suite' },
    rephrase: { type: 'switch', help: 'also play rephrasings of risky cases' },
  },
  recognise({ path, value }: { path: string; value: unknown }): 'suite' | 'support' | undefined {
    if (typeof value !== 'object' || value === null) return undefined;
    if (Array.isArray(value)) return value.length > 0 && value.every(isEntityState) ? 'support' : undefined;
    const isDatasetTest = (test: unknown): boolean =>
      typeof test === 'object' && test !== null && DATASET_KEYS.some((key) => key in test);
    if ('tests' in value) return Array.isArray(value.tests) && value.tests.some(isDatasetTest) ? 'suite' : undefined;
    const keys = Object.keys(value);
    const isHome = keys.includes('entities') && keys.every((key) => HOME_KEYS.includes(key));
    const isPolicy = keys.length > 0 && keys.every((key) => POLICY_KEYS.includes(key));
    return isHome || isPolicy || /(?:^|[\\/])(?:dataset_card|_home)\.yaml$/.test(path) ? 'support' : undefined;
  },
};
