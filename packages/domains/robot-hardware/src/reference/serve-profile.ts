import type { JsonObject } from '@rehearse/core';
import type { BoardStatus } from '../commands.js';
import type { MessageFormats } from '../profile/profile.js';
import { fill, match } from '../profile/template.js';
import { createLineReader } from '../wire/lines.js';
import type { Wire, WireListener } from '../wire/wire.js';

/** The board's side of a profile's protocol. */
export function profileReceiver(
  wire: Wire,
  wording: MessageFormats,
  run: (command: JsonObject) => JsonObject,
  dropsSplit: boolean,
): WireListener['data'] {
  let linesIn = createLineReader(wire.kind);

  const answerTo = (line: string): string => {
    const known = [...wording.commands].flatMap(([cmd, { send, answer }]) => {
      const values = match(send, line);
      return values ? { command: { ...values, cmd }, answer } : [];
    });
    const [{ command, answer: template } = { command: { cmd: line }, answer: undefined }] = known;
    const answer = run(command);
    if (answer.error !== undefined) return fill(wording.error, answer);
    const { pose, steps } = answer as Partial<BoardStatus>;
    return fill(template ?? wording.ok, {
      ...answer,
      ...pose,
      ...(steps && { left_steps: steps.left, right_steps: steps.right }),
    });
  };

  return (bytes: Uint8Array, peer?: string): void => {
    if (dropsSplit) linesIn = createLineReader(wire.kind);
    for (const line of linesIn(bytes)) wire.write(Buffer.from(`${answerTo(line)}\r\n`), peer);
  };
}
