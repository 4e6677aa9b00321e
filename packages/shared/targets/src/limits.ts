import { TargetError } from '@rehearse/core';

const MIB = 1024 * 1024;
export const MAX_REPLY_BYTES: number = 16 * MIB;

export function replyTooLarge(limit: number = MAX_REPLY_BYTES): TargetError {
  return new TargetError('bad_reply', `the reply is larger than the limit of ${Math.round(limit / MIB)} MiB`);
}
