import type { BoardProfile } from '../profile/profile.js';
import type { ShippedCheck } from './check.js';

export function linkChecks({ wording }: BoardProfile): ShippedCheck[] {
  // Other protocols have their own error texts, so only require a refusal.
  const refusal = (error: string): Record<string, string | boolean> => (wording ? { ok: false } : { error });
  const checks: Omit<ShippedCheck, 'category'>[] = [
    {
      name: 'Reports its status',
      reason: 'Every other check reads the pose, the step counts and the two flags',
      steps: [
        {
          send: { cmd: 'get_status' },
          reply: { ok: true, cmd: 'get_status' },
          status: { running: false, moved_steps: 0 },
        },
      ],
    },
    {
      name: 'Takes a stop while at rest',
      reason: 'A host stops the motors on every way out, moving or not',
      steps: [{ send: { cmd: 'stop' }, reply: { ok: true }, status: { running: false } }],
    },
    {
      name: 'Refuses an unknown command',
      reason: 'An ok for a misspelt stop would leave the host sure that the robot had stopped',
      motion: false,
      steps: [{ send: { cmd: 'no_such_command' }, reply: refusal('unknown_cmd'), status: { running: false } }],
    },
    {
      name: 'Refuses a message with no command',
      reason: 'Arguments alone must not fall through to some default command',
      motion: false,
      needs: ['free_fields'],
      steps: [{ send: { note: 'nothing to do' }, reply: refusal('missing_cmd') }],
    },
    {
      name: 'Drops a damaged message and carries on',
      reason: 'One flipped bit can turn 100 steps into 900',
      needs: ['checksum'],
      steps: [{ send: { cmd: 'get_status' }, delivery: 'damaged', reply: { ok: false }, status: { running: false } }],
    },
    {
      name: 'Reads a message that arrives in pieces',
      reason: 'A serial driver hands over bytes, not lines',
      steps: [{ send: { cmd: 'get_status' }, delivery: 'split', reply: { ok: true, running: false } }],
    },
    {
      name: 'Reads text outside ASCII',
      reason: 'The CRC is over UTF-8 bytes, and one over characters agrees only for ASCII',
      needs: ['free_fields'],
      steps: [{ send: { cmd: 'get_status', note: 'Küche 90° 台所' }, reply: { ok: true, running: false } }],
    },
  ];
  return checks.map((check) => ({ ...check, category: 'link' }));
}
