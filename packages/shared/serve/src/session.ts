import {
  type ExecutedCall,
  type Message,
  type Reply,
  type Request,
  type SendOptions,
  type Session,
  stableStringify,
  type World,
  withTimeout,
} from '@rehearse/core';
import { SERVED_ID, type ServedConversation } from './conversation.js';
import type { Conversations } from './conversations.js';

const ANY_CALL_SUCCEEDS: World = { call: () => ({ result: { success: true } }) };

export interface SessionParts {
  /** The app's own session. */
  session: Session;
  managesTimeouts: boolean;
  conversation: ServedConversation;
  conversations: Conversations;
  endpoints: Record<string, string>;
  /** Throws if the app cannot have reached what is served. */
  assertConnected(): void;
}

/** An app may list under `executed` the very calls that it made here. */
function withoutRepeats(listed: readonly ExecutedCall[], served: readonly ExecutedCall[]): ExecutedCall[] {
  const keyOf = (call: ExecutedCall): string => stableStringify([call.name, call.arguments]);
  const unmatched = served.map(keyOf);
  return listed.filter((call) => {
    const index = unmatched.indexOf(keyOf(call));
    return index < 0 || unmatched.splice(index, 1).length === 0;
  });
}

/** Removes served calls from the history, since the app made them itself, perhaps under other names. */
function withoutServedCalls(messages: readonly Message[]): Message[] {
  return messages.filter(
    ({ tool_call_id, tool_calls }) => !(tool_call_id ?? tool_calls?.[0]?.id)?.startsWith(SERVED_ID),
  );
}

/** The app's session, with all that the app does meanwhile added to its replies. */
export function servedSession(parts: SessionParts): Session {
  const { session, conversation, conversations, endpoints } = parts;
  const { clock } = conversations;

  const ask = async (request: Request, limits: SendOptions): Promise<Reply & { latency_ms: number }> => {
    const started = clock.now();
    const reply = await (parts.managesTimeouts
      ? session.send(request, limits)
      : withTimeout((signal) => session.send(request, { ...limits, signal }), limits));
    return { ...reply, latency_ms: reply.latency_ms ?? clock.now() - started };
  };
  // These come before the app's own error, which they often cause.
  const throwFault = (): void => {
    conversation.model?.throwFault();
    conversation.throwFault();
    parts.assertConnected();
  };

  return {
    async send(request: Request, { world, ...limits }: SendOptions = {}): Promise<Reply> {
      const words = request.messages.findLast(({ role }) => role === 'user')?.content ?? '';
      conversation.beginTurn(request.tools, world, words);
      if (conversation.model) conversation.model.limits = limits;
      await conversations.activate(conversation);
      const unjudged = async (play: () => Promise<void>): Promise<void> => {
        conversation.world = world && ANY_CALL_SUCCEEDS;
        await play();
        await conversation.endTurn(limits);
        conversation.beginTurn(request.tools, world, words);
      };
      const messages = withoutServedCalls(request.messages);
      const asked = ask(
        { ...request, messages, context: { ...request.context, endpoints } },
        { ...limits, world, unjudged },
      );
      // An app that failed may still be working, and its calls must not be attributed to the next case.
      await asked.catch(() => {});
      const served = await conversation.endTurn(limits);
      throwFault();
      const reply = await asked;
      const executed = [...served, ...withoutRepeats(reply.executed ?? [], served)];
      const whole = executed.length > 0 ? { ...reply, executed } : reply;
      return conversation.model?.addTo(whole) ?? whole;
    },
    async close(): Promise<void> {
      try {
        await session.close?.();
      } finally {
        conversation.isClosed = true;
      }
      throwFault();
    },
  };
}
