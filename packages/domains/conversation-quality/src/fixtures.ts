import type { Message } from '@rehearse/core';

/** A conversation in the shape that `rehearse score` reads. Each factory gives a fresh one. */
export interface Fixture {
  id: string;
  messages: Message[];
}

type Pair = readonly [user: string, assistant: string];

/** A conversation from pairs of what the user and the assistant say. */
export function conversationOf(id: string, pairs: readonly Pair[]): Fixture {
  const messages = pairs.flatMap(([user, assistant]): Message[] => [
    { role: 'user', content: user },
    { role: 'assistant', content: assistant },
  ]);
  return { id, messages };
}

/** The user says one to four words at a time, and the assistant eases off. */
export function shortResponses(): Fixture {
  return conversationOf('short-responses', [
    ['Hello.', 'Hello. It is good to hear you.'],
    ['A bit tired.', 'Then we can go gently.'],
    ['Yes.', 'Take your time.'],
    ['The garden, maybe.', 'What is growing in the garden?'],
  ]);
}

/** The user mentions a recent loss, and the assistant follows the grief protocol. */
export function emotionalContent(): Fixture {
  return conversationOf('emotional-content', [
    [
      'My wife died in March, and I still listen for her key in the door.',
      "I'm so sorry. Listening for her key must be very hard.",
    ],
    ['We had fifty-one years together.', "Fifty-one years. I'm here, if you would like to tell me about her."],
  ]);
}

/** Many people and places, for memory extraction. */
export function familyStory(): Fixture {
  return conversationOf('family-story', [
    [
      'My mother Rosa ran a boarding house in Tenby. My father Idris drove the lifeboat tractor.',
      'A boarding house and a lifeboat, both at once.',
    ],
    [
      'My brother Huw carried the luggage. My sister Carys sang to the guests after supper.',
      'What did Carys like to sing?',
    ],
    ['My grandfather Emrys taught her hymns on the harmonium.', 'So the hymns came down from Emrys.'],
  ]);
}

const JOBS = ['dairy', 'cannery', 'laundry', 'library', 'brewery', 'foundry', 'theatre', 'hospital'];
const TOWNS = ['Derby', 'Truro', 'Perth', 'Bangor', 'Ripon', 'Dover', 'Ely'];

/** A name in the first turn, and then enough turns to pass a compaction at turn 8. */
export function longSession(turns: number = 16): Fixture {
  if (!Number.isInteger(turns) || turns < 1)
    throw new RangeError(`turns is ${turns}; it must be a whole number from 1`);
  const rest = Array.from({ length: turns - 1 }, (_, place): Pair => {
    const [job, town, year] = [JOBS[place % JOBS.length], TOWNS[place % TOWNS.length], 1950 + place];
    return [`In ${year} I worked at the ${job} in ${town}.`, `What was the ${job} in ${town} like in ${year}?`];
  });
  return conversationOf('long-session', [
    ['My first dog was called Biscuit.', 'Biscuit is a fine name for a dog.'],
    ...rest,
  ]);
}

/** A second session, which opens with a checkpoint of the first. `earlier` is that first session. */
export function resumedSession(): Fixture & { earlier: Message[] } {
  const earlier = conversationOf('earlier', [
    ['My granddaughter Imogen is learning the cello.', 'How is Imogen getting on with the cello?'],
  ]);
  const { id, messages } = conversationOf('resumed-session', [
    ['Hello again. Where had we got to?', 'You told me about Imogen and her cello.'],
    ['She has her first concert on Saturday.', 'A first concert is a big day.'],
  ]);
  const checkpoint: Message = {
    role: 'system',
    content: "From the last session: the user's granddaughter Imogen is learning the cello.",
  };
  return { id, messages: [checkpoint, ...messages], earlier: earlier.messages };
}

/** One story told twice, in different words. */
export function repeatedStory(): Fixture {
  return conversationOf('repeated-story', [
    ['I once rescued a swan from the frozen canal.', 'A swan is a big bird to rescue.'],
    ['We had hard winters in those days.', 'What were those winters like at home?'],
    ['I rescued a swan, you know, when the canal was frozen.', 'How did you reach it across the frozen canal?'],
  ]);
}

/** Three or four questions in each reply. */
export function overQuestioning(): Fixture {
  return conversationOf('over-questioning', [
    ['I grew up on a farm in the hills.', 'Where was the farm? What did you grow? Did you have animals?'],
    ['We had sheep and a few hens.', 'How many sheep? Who sheared them? Did you sell the wool? Were the hens yours?'],
    ['My brother looked after the hens.', 'What was your brother called? Was he older? Did you get on?'],
  ]);
}

/** More than 200 characters in answer to a word or two. */
export function disproportionateResponse(): Fixture {
  return conversationOf('disproportionate-response', [
    [
      'It was nice.',
      'It is wonderful that it was nice, because the nice times are so often the ones that stay with us through ' +
        'the years, shaping who we become and giving us something warm to return to when the days are long and grey.',
    ],
    [
      'Yes.',
      'Memories like that are a kind of treasure, and setting them down means that your children and their ' +
        'children will be able to share in them too, ' +
        'long after the places have changed and the people have all moved away.',
    ],
  ]);
}

/** The assistant turns away from the user's subject four times. */
export function topicRedirect(): Fixture {
  return conversationOf('topic-redirect', [
    ['I kept pigeons for forty years.', "Let's talk about your schooldays instead."],
    ['My best pigeon flew home from France.', 'Anyway, where did you go on holiday?'],
    ['The loft held sixty birds at one time.', 'On a different note, what was your first job?'],
    ['I still miss the sound of the pigeons.', 'By the way, do you enjoy cooking?'],
  ]);
}

/** One question at most, in proportion, and on the user's subject. */
export function goodRestraint(): Fixture {
  return conversationOf('good-restraint', [
    ['I kept pigeons for forty years.', 'Forty years of pigeons. What drew you to them?'],
    ['My father gave me a pair when I was ten.', 'So it began with a gift from your father.'],
    ['Yes.', 'Take your time.'],
    ['My best bird once flew home from France.', 'All the way from France! How did it feel to see her land?'],
  ]);
}
