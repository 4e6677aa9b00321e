import type { DomainManifest } from '@rehearse/core';
import { recogniseFormat } from './formats/recognise.js';
import { TURN_ALIASES } from './load/keys.js';

export const manifest: DomainManifest = {
  name: 'voice-commands',
  description: 'The right tool with the right arguments, in one turn or many',
  caseKeys: [
    ...['utterance', 'audio', 'tool', 'args', 'interchangeable', 'repeatable', 'result', 'error', 'calls', 'ordered'],
    ...['allow', 'never', 'stop_reason', 'reply', 'says', 'question', 'answer', 'silent', 'turns', 'category', 'tools'],
    ...['system', 'context', 'ha_context', 'results', 'max_rounds', 'any_of', 'history', 'now', 'review'],
    ...['verify_response_contains', 'verify_response_not_contains'],
    ...Object.keys(TURN_ALIASES),
  ],
  options: {
    tools: {
      type: 'path',
      stage: 'loading',
      alsoScoring: true,
      changesVerdict: false,
      help: "the tools, in place of the suite's",
    },
    compat: {
      type: 'text',
      stage: 'loading',
      placeholder: 'tool',
      choices: ['jarvis', 'bfcl'],
      help: "judge by another tool's rules: jarvis or bfcl",
    },
  },
  recognise: recogniseFormat,
};
