import type { DomainManifest } from '@rehearse/core';

export const manifest: DomainManifest = {
  name: 'robot-hardware',
  description: "Checks a robot board's firmware over its serial or UDP link.",
  caseKeys: ['name', 'steps', 'motion', 'category'],
  hasReplies: false,
  recognise({ value }: { value: unknown }): 'support' | undefined {
    return typeof value === 'object' && value !== null && 'board' in value && 'moves' in value ? 'support' : undefined;
  },
  options: {
    allowMotion: {
      type: 'switch',
      isPermission: true,
      help: 'also run the checks that turn the wheels; lift them off the ground first',
    },
  },
};
