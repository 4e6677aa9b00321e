import type { Message } from '@rehearse/core';
import { memoised } from '../text/memo.js';
import { testsMemory } from './cues.js';
import type { Exchange, Topics } from './exchange.js';
import { type Passage, passageOf } from './passage.js';

/** One assistant message with its context. `user` is everything that the user said since the last turn. */
export interface PlacedExchange extends Exchange {
  /** Its index in the messages. */
  index: number;
  /** All that the assistant said before the user spoke again. Only the last message of such a turn has it. */
  turn?: Passage;
  /** The topics mentioned by the user, the prompt, the tools and the knowledge before the user's message. */
  told: Topics;
  /** What the user and the assistant said just before the reply, latest first. */
  recent: Passage[];
  /** How many spoken messages came before it. */
  position: number;
  /** The system messages since the last reply. */
  system: Passage[];
  /** It calls a tool, so it need not speak. */
  callsTools: boolean;
}

const RECENT_MESSAGES = 4;

/** A prompt is long, and the same in many conversations. */
const promptOf = memoised(passageOf, 8);

function joined(passages: readonly Passage[]): Passage {
  const spoken = passages.filter(({ text }) => text.trim() !== '');
  return spoken.length === 1 && spoken[0] ? spoken[0] : passageOf(spoken.map(({ text }) => text).join('\n'));
}

/** The assistant's messages in order, and what the user said after the last of them. */
export function exchangesOf(
  messages: readonly Message[],
  knowledge: readonly string[] = [],
): { exchanges: PlacedExchange[]; unanswered: Passage } {
  const exchanges: PlacedExchange[] = [];
  const spoken: Passage[] = [];
  /** Each topic, with the number of replies before it was first mentioned. */
  const toldAt = new Map<string, number>();
  const learn = ({ topics }: Pick<Passage, 'topics'>): void => {
    for (const topic of topics) if (!toldAt.has(topic)) toldAt.set(topic, exchanges.length);
  };
  for (const text of knowledge) learn(passageOf(text));

  let user = passageOf('');
  let [heard, system, turn]: [Passage[], Passage[], Passage[]] = [[], [], []];
  const endTurn = (): void => {
    const last = exchanges.at(-1);
    if (last && turn.length > 0) last.turn = joined(turn);
    turn = [];
  };
  for (const [index, { role, content, tool_calls }] of messages.entries()) {
    const passage = role === 'system' ? promptOf(content) : passageOf(content);
    if (role === 'assistant') {
      if (heard.length > 0) user = joined(heard);
      const before = exchanges.length;
      exchanges.push({
        index,
        reply: passage,
        user,
        told: { has: (topic) => (toldAt.get(topic) ?? Number.POSITIVE_INFINITY) <= before },
        recent: spoken.slice(-RECENT_MESSAGES).reverse(),
        position: spoken.length,
        system,
        callsTools: tool_calls !== undefined,
      });
      turn.push(passage);
      // A question that tests memory is not evidence for the facts that it presupposes.
      for (const sentence of user.sentences) if (!testsMemory(sentence)) learn(sentence);
      [heard, system] = [[], []];
    } else if (role === 'user') {
      endTurn();
      heard.push(passage);
    } else {
      learn(passage);
      if (role === 'system') system.push(passage);
    }
    if ((role === 'user' || role === 'assistant') && passage.words.length > 0) spoken.push(passage);
  }
  endTurn();
  return { exchanges, unanswered: joined(heard) };
}
