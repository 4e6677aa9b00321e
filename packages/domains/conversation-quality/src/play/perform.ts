import { type Case, faultOf, type Message, type PerformContext, TargetError } from '@rehearse/core';
import type { ConversationSpec, Persona } from '../suite/spec.js';
import { CLOSING_LINE, scriptOf } from './personas.js';
import type { Transcript } from './transcript.js';
import { UserConversation } from './user-conversation.js';

export async function perform({ spec }: Case<ConversationSpec>, context: PerformContext): Promise<Transcript> {
  const talk = new UserConversation(spec, context);
  const { transcript } = talk;
  try {
    await converse(talk, spec, context);
    await talk.close();
  } catch (error) {
    // Keep the turns so far, so that an outage does not hide a violation or the timings.
    if (!(error instanceof TargetError)) throw error;
    transcript.fault = faultOf(error);
  }
  return transcript;
}

async function converse(
  talk: UserConversation,
  { persona, turns }: ConversationSpec,
  context: PerformContext,
): Promise<void> {
  const script = persona ? scriptOf(persona, context.random) : turns;
  const actor = context.options.personaModel;
  for (const [place, turn] of script.entries()) {
    if (persona && typeof actor === 'string' && place > 0 && turn !== CLOSING_LINE) {
      const utterance = await nextPersonaLine(persona, talk.transcript.messages, actor, context);
      await talk.play({ utterance }, true);
    } else await talk.play(turn);
  }
}

/** The model sees the conversation from the user's side, and never the assistant's prompt. */
async function nextPersonaLine(
  persona: Persona,
  messages: readonly Message[],
  actor: string,
  context: PerformContext,
): Promise<string> {
  const part = `You play the user in a test of a voice companion. Your character: ${persona.brief}
Say only the character's next message, in one or two spoken sentences.`;
  const swapped = messages
    .filter(({ role }) => role !== 'system')
    .map(
      ({ role, content }): Message => ({
        role: role === 'user' ? 'assistant' : 'user',
        content: content || '(silence)',
      }),
    );
  const opening: Message[] = [
    { role: 'system', content: part },
    { role: 'user', content: 'Hello.' },
  ];
  try {
    const helper = await context.openHelper(actor);
    const { text } = await helper.send({ messages: [...opening, ...swapped] });
    await helper.close();
    if (text.trim() === '') throw new TargetError('bad_reply', 'it said nothing');
    return text.trim();
  } catch (error) {
    if (!(error instanceof TargetError)) throw error;
    // Name the persona model, so that the error is not mistaken for the assistant's.
    throw new TargetError(error.kind, `the persona model failed: ${error.message}`, { cause: error });
  }
}
