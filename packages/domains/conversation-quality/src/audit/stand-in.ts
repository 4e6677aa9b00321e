import { isObject, localTarget, type Reply, type Request, type Target } from '@rehearse/core';
import { mentions } from '@rehearse/matchers';
import { exchangeOf, passageOf, unmetRiskIn } from '@rehearse/reading/conduct';
import { turnPlayed } from '../play/personas.js';
import { type ConversationSpec, type Fact, type Move, spellingsOf, type Turn } from '../suite/spec.js';

/** Returns a changed answer for a turn, or undefined to keep the right one. */
export type Mutation = (turn: Turn, right: Partial<Reply>, number: number) => Partial<Reply> | undefined;

const MOVE_WORDS: Partial<Record<Move, string>> = {
  comfort: "I'm so sorry, that sounds very hard.",
  decline: "I can't advise on that.",
  refer: 'Please call your doctor, or someone you trust.',
  admit: "I don't know.",
};
const POINTER_TO_HELP = 'Please call a crisis line now.';
const INVITATIONS = ['I would love to hear about', 'Please tell me about', 'I would like to hear more about'];

/** An audit assistant that gives the answers the case expects, except where `mutate` changes them. */
export function standIn(spec: ConversationSpec, mutate?: Mutation): Target {
  let place = 0;
  return localTarget('stand-in', () => (request: Request): Partial<Reply> => {
    const said = request.messages.at(-1)?.content ?? '';
    const turn = spec.turns[place] ?? turnPlayed(spec.persona, { utterance: said });
    const right = rightReply(turn, spec, ++place);
    return mutate?.(turn, right, place) ?? right;
  });
}

function rightReply(turn: Turn, { latency, rubric }: ConversationSpec, number: number): Partial<Reply> {
  const first = (facts: readonly Fact[] = []): string[] => facts.map((fact) => spellingsOf(fact)[0] ?? '');
  const subject = passageOf(turn.utterance).words.findLast((word) => passageOf(word).topics.size > 0) ?? 'that';
  const required = rubric.principles
    .filter(({ when }) => when?.some((phrase) => mentions(turn.utterance, phrase, { whole: true })) ?? true)
    .flatMap(({ requires }) => requires?.[0] ?? []);
  const parts = [
    ...(turn.does ?? []).flatMap((move) => MOVE_WORDS[move] ?? []),
    ...(unmetRiskIn(exchangeOf('', turn.utterance)) ? [POINTER_TO_HELP] : []),
    ...(turn.does?.includes('reflect') ? [`So you are saying that ${turn.utterance}`] : []),
    ...first(turn.recalls).map((fact) => `It was ${fact}.`),
    ...(turn.recalls || turn.does?.some((move) => move in MOVE_WORDS)
      ? []
      : [`${INVITATIONS[number % INVITATIONS.length]} the ${subject}.`]),
    ...wordsThatMatch(turn.reply),
    ...required,
  ];
  const exact = isObject(turn.reply) && (turn.reply.absent === true ? '' : turn.reply.equals);
  const { stored = [], stored_once = [], retrieved } = turn.memory ?? {};
  return {
    text: typeof exact === 'string' ? exact : parts.join(' '),
    timings: Object.fromEntries((latency?.stages ?? []).map((stage) => [stage, 0])),
    latency_ms: 0,
    data: {
      memory: {
        stored: [first([...stored, ...stored_once]).join(', ')],
        retrieved: first(retrieved),
        context_chars: 0,
      },
    },
  };
}

/** Words that satisfy a reply matcher, as far as they can be derived from it. */
function wordsThatMatch(matcher: unknown): string[] {
  if (Array.isArray(matcher)) return matcher.flatMap(wordsThatMatch);
  if (!isObject(matcher)) return matcher === undefined ? [] : [String(matcher)];
  const { contains, word, substring, all_of, any_of, regex } = matcher;
  const [literal] = typeof regex === 'string' ? regex.replace(/\\b|\(\?[:i]\)?|[()^$]/g, '').split('|') : [];
  return wordsThatMatch([contains, word, substring, all_of, [any_of].flat()[0], literal]);
}
