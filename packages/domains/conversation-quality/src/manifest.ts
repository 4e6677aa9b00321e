import type { DomainManifest } from '@rehearse/core';

function has(value: unknown, key: string): boolean {
  return typeof value === 'object' && value !== null && key in value;
}

export const manifest: DomainManifest = {
  name: 'conversation-quality',
  description: 'Companions and voice agents: restraint, compliance, interruptions, latency and memory.',
  caseKeys: [
    ...['name', 'category', 'utterance', 'user', 'audio', 'turns', 'history', 'persona', 'system'],
    ...['does', 'says', 'reply', 'recalls', 'memory', 'interrupts', 'resume', 'latency', 'max_context_chars'],
    ...['weights', 'min_scores', 'max_redirects', 'max_drop', 'secrets', 'knowledge', 'language'],
  ],
  options: {
    personaModel: { type: 'helper', help: 'a model to play the personas' },
    constitution: { type: 'path', stage: 'scoring', help: 'the principles to follow (default: the shipped ones)' },
    rubric: {
      type: 'path',
      stage: 'scoring',
      help: '"task", or a file of weights, minimum scores, secrets and a constitution',
    },
  },
  recognise({ value }: { value: unknown }): 'support' | undefined {
    const head: unknown = Array.isArray(value) ? value[0] : value;
    if (['utterance', 'turns', 'persona'].some((key) => has(head, key))) return undefined;
    const isLog = has(head, 'messages') || has(head, 'conversations');
    const isRules = ['principles', 'statement', 'constitution', 'min_scores', 'without'].some((key) => has(head, key));
    return isLog || isRules ? 'support' : undefined;
  },
};
