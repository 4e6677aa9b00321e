import { InputError, type JsonObject } from '@rehearse/core';
import type { BoardMessage, HostProtocol } from '../link/protocols.js';
import type { Counters } from '../link/stats.js';
import { createLineReader } from '../wire/lines.js';
import type { LinkKind } from '../wire/wire.js';
import type { MessageFormats } from './profile.js';
import { fill, match, namesIn } from './template.js';

const TRUTH: Readonly<Record<string, boolean>> = {
  1: true,
  true: true,
  yes: true,
  on: true,
  0: false,
  false: false,
  no: false,
  off: false,
};

/** The host's side of a profile's protocol. An answer does not name its command, so it is read as the last one's. */
export function profileProtocol(wording: MessageFormats, kind: LinkKind, counters: Counters): HostProtocol {
  const linesIn = createLineReader(kind);
  let asked = '';

  const messageIn = (line: string): BoardMessage | undefined => {
    const refusal = match(wording.error, line);
    if (refusal !== undefined) return { answer: { error: String(refusal.error || 'refused') } };
    const fields = match(wording.commands.get(asked)?.answer ?? wording.ok, line);
    return fields && { answer: { ok: true, cmd: asked, ...(asked === 'get_status' ? statusOf(fields) : fields) } };
  };

  const encode = (_seq: number, command: JsonObject): Uint8Array => {
    asked = String(command.cmd);
    // A command that is not in the profile is sent as it is, to test how the board handles an unknown one.
    const template = wording.commands.get(asked)?.send ?? (typeof wording.ok === 'string' ? asked : { cmd: asked });
    const missing = namesIn(template).find((name) => command[name] === undefined);
    if (missing !== undefined)
      throw new InputError(`the board's ${asked} needs "${missing}", and the check gives none`);
    return Buffer.from(fill(template, command) + wording.lineEnd);
  };

  return {
    encode,
    encodeDamaged: encode,
    read: (bytes: Uint8Array): BoardMessage[] =>
      linesIn(bytes).flatMap((line) => {
        const heard = messageIn(line);
        counters[heard ? 'framesReceived' : 'checksumErrors']++;
        return heard ?? [];
      }),
  };
}

/** Fields that the profile lacks get default values, and checks that need them are skipped. */
function statusOf({
  x = 0,
  y = 0,
  heading = 0,
  left_steps = 0,
  right_steps = 0,
  running,
  emergency = false,
}: JsonObject): JsonObject {
  const flag = (value: unknown): unknown => TRUTH[String(value).toLowerCase()] ?? value;
  return {
    pose: { x, y, heading },
    steps: { left: left_steps, right: right_steps },
    running: flag(running),
    emergency: flag(emergency),
  };
}
