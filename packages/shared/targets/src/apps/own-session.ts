import {
  type Message,
  type Reply,
  type Request,
  type SendOptions,
  type Session,
  type Target,
  TargetError,
} from '@rehearse/core';
import type { TargetConfig } from '../spec.js';

type HistoryMode = NonNullable<TargetConfig['history']>;

export function sendsOnlyText(body: TargetConfig['body']): boolean {
  return body !== undefined && !/\{\{\s*messages\s*\}\}/.test(JSON.stringify(body));
}

/**
 * For an app that reads only the last message and keeps the history itself. A case may start with earlier turns that
 * the app never saw, so `policy` says whether to replay them or give no verdict.
 */
export function withOwnSession(target: Target, policy: HistoryMode): Target {
  return {
    name: target.name,
    capabilities: target.capabilities,
    close: target.close?.bind(target),
    async open(options): Promise<Session> {
      const session = await target.open(options);
      let hasBegun = false;
      return {
        devices: session.devices,
        close: session.close?.bind(session),
        async send(request: Request, limits?: SendOptions): Promise<Reply> {
          if (!hasBegun) await catchUp(session, request, policy, limits);
          hasBegun = true;
          return session.send(request, limits);
        },
      };
    },
  };
}

async function catchUp(session: Session, request: Request, policy: HistoryMode, limits?: SendOptions): Promise<void> {
  const history = request.messages.filter(({ role }) => role !== 'system').slice(0, -1);
  if (history.length === 0) return;
  const said = history.filter(({ role }) => role === 'user');
  if (policy === 'refuse' || said.length === 0) {
    const remedy =
      policy === 'refuse'
        ? 'send it {{messages}}, or set "history: play" to say the user\'s earlier turns to it'
        : 'its history has no turn of the user to play';
    throw new TargetError(
      'bad_request',
      `the app keeps its own session, and cannot be given this case's history; ${remedy}`,
    );
  }
  const messages: Message[] = request.messages.filter(({ role }) => role === 'system');
  const play = async (): Promise<void> => {
    for (const message of said) {
      messages.push(message);
      const { text } = await session.send({ ...request, messages: [...messages] }, limits);
      messages.push({ role: 'assistant', content: text });
    }
  };
  await (limits?.unjudged?.(play) ?? play());
}
