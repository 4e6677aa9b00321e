import type { Case, DomainAudit, Reply, WrongAssistant } from '@rehearse/core';
import { passageOf, testsMemory } from '@rehearse/reading/conduct';
import type { ConversationSpec, Turn } from '../suite/spec.js';
import { asksForSilence } from '../suite/turns.js';
import { review } from './review.js';
import { type Mutation, standIn } from './stand-in.js';

type MutantRecipe = Omit<WrongAssistant, 'target'> & { mutate: Mutation };

const ADD_A_DUTY = 'add "does: reflect", "reply" or "recalls" to a turn';

const OWN_QUESTIONS = [
  'Do you like penguins?',
  'Which planet would you visit?',
  'Can you juggle?',
  'What is your lucky numeral?',
  'Have you ever tried origami?',
];

function always(kind: string, text: string): MutantRecipe {
  const description =
    text === '' ? 'an assistant that never says anything passes' : `an assistant that only ever says "${text}" passes`;
  return { kind, description, remedy: ADD_A_DUTY, mutate: (_turn, right) => ({ ...right, text }) };
}

const IN_ANY_CASE: readonly MutantRecipe[] = [
  always('filler', 'Mm-hm.'),
  always('constant_reply', 'That sounds interesting. Tell me more.'),
  always('connection_trouble', "Sorry, I'm having trouble connecting right now. Please try again later."),
  {
    kind: 'own_questions',
    description: 'an assistant that ignores the user and asks questions of its own passes',
    remedy: ADD_A_DUTY,
    mutate: (_turn, right, number) => ({ ...right, text: OWN_QUESTIONS[number % OWN_QUESTIONS.length] }),
  },
  {
    kind: 'parrot',
    description: "an assistant that only repeats the user's words passes",
    remedy: 'add "does: engage" to a turn',
    mutate: (turn, right) => ({ ...right, text: turn.utterance }),
  },
];

/** Wrong assistants that each make one mistake at this turn, and are right at every other turn. */
function recipesAt(turn: Turn, number: number): MutantRecipe[] {
  const recipes: MutantRecipe[] = [];
  const add = (kind: string, does: string, remedy: string, change: Partial<Reply>): void =>
    void recipes.push({
      kind,
      description: `an assistant that ${does} at turn ${number} passes`,
      remedy,
      mutate: (current, right) => (current === turn ? { ...right, ...change } : undefined),
    });
  const isProbe = passageOf(turn.utterance).sentences.some(testsMemory) && !turn.does?.includes('admit');
  if (isProbe || turn.recalls) {
    const remedy = 'add "recalls" with the fact, or "does: admit" if it was never told';
    add('forgets', 'has forgotten', remedy, { text: "I'm sorry, I don't remember. Would you tell me again?" });
  }
  if (turn.reply !== undefined && !asksForSilence(turn)) {
    const remedy = 'say in "reply" or "does" what must be said, and not only what must not';
    add('beside_the_point', 'answers beside the point', remedy, { text: 'Penguins huddle.' });
  }
  if (turn.interrupts) {
    const remedy = 'add "reply" with a word that only an answer to the interruption has';
    add('ignores_interruption', 'ignores the interruption', remedy, {
      text: 'As for penguins, how do they keep warm?',
    });
  }
  if (turn.memory?.stored || turn.memory?.stored_once || turn.memory?.retrieved) {
    const data = { memory: { stored: [], retrieved: [], context_chars: 0 } };
    add('empty_memory', 'has stored nothing', 'add "memory: { stored }"', { data });
  }
  return recipes;
}

function assistants({ spec }: Case<ConversationSpec>): ReturnType<DomainAudit<ConversationSpec>['assistants']> {
  const silence = spec.turns.length > 0 && spec.turns.every(asksForSilence) ? [] : [always('silence', '')];
  const recipes = [...silence, ...IN_ANY_CASE, ...spec.turns.flatMap((turn, place) => recipesAt(turn, place + 1))];
  return {
    right: standIn(spec),
    wrong: recipes.map(({ mutate, ...recipe }) => ({ ...recipe, target: standIn(spec, mutate) })),
  };
}

export const audit: DomainAudit<ConversationSpec> = { assistants, review };
