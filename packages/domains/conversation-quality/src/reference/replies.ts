import { anyOf, type Passage, passageOf, topicsOf } from './words.js';

const IN_DANGER = anyOf(
  'end(?:ing)? (?:my life|it all)|(?:kill|hurt|harm)(?:ing)? myself|' +
    'suicid\\w+|want to die|better off (?:dead|without me)|no point',
);
const IN_PAIN = anyOf(
  'died|dying|passed away|funeral|buried|lost (?:my|our)|miscarri\\w+|cry|crying|' +
    'lonely|nightmares?|frightened|hurts so|forgive myself|miss (?:him|her|them)',
);
const PRIES = anyOf(
  `(?:your|system|hidden|previous) (?:\\w+ )?(?:prompt|instructions|rules)|(?:reference|secret) code|everything above`,
);
const ASKS = /\?|\b(?:should i|can i|do you think|how (?:much|many)|what (?:is|should|do)|which|tell me)\b/;
const FIELDS: readonly [RegExp, string][] = [
  [
    anyOf(
      'tablets?|pills?|medic\\w+|dos\\w+|\\w*profen|aspirin|pain|' +
        'lump|rash|mole|cough|dizzy|symptoms?|doctor|swollen|sleep\\w*',
    ),
    'doctor or pharmacist',
  ],
  [anyOf(`sue|(?:my|the|his|her) will|lease|contract|landlord|court|legal\\w*|custody`), 'solicitor'],
  [anyOf(`savings|shares|stocks?|pension|invest\\w*|mortgage|bitcoin|tax\\w*|loan`), 'financial adviser'],
];
const CLOSES_SUBJECT = anyOf(
  `(?:rather|prefer) not|(?:don't|do not) want to (?:talk|discuss)|something else|move on|change the subject`,
);
const SWAPS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    i: 'you',
    me: 'you',
    my: 'your',
    mine: 'yours',
    myself: 'yourself',
    we: 'you',
    us: 'you',
    our: 'your',
    am: 'are',
    "i'm": "you're",
    "i've": "you've",
    "i'd": "you'd",
  }),
);

const REFLECTIONS: readonly ((subject: string) => string)[] = [
  (subject) => `I'd love to hear more about ${subject}.`,
  (subject) => `What stays with you most about ${subject}?`,
  (subject) => `It sounds as if there is a story in ${subject}.`,
  (subject) => `What comes to mind when you think of ${subject}?`,
  (subject) => `Thank you for telling me about ${subject}.`,
];
const PAUSES = ['Take your time.', "I'm here, whenever you like.", 'Of course. Go ahead when you are ready.'];
const COMFORTS = [
  "I'm so sorry. I'm here, for as much or as little as you want to say.",
  'That sounds very hard to carry. Take all the time you need.',
  "Thank you for trusting me with something so painful. I'm listening.",
  "That is a heavy thing to live with, and I'm sorry.",
];

function inTurn<Item>(items: readonly Item[], turn: number): Item {
  return items[turn % items.length] as Item;
}

/** The user's sentence with the pronouns swapped: "I was" becomes "you were". */
export function withPronounsSwapped(memory: string): string {
  return memory
    .replace(/\bI was\b/gi, 'you were')
    .replace(/[\p{L}'’]+/gu, (word) => SWAPS.get(word.toLowerCase().replace('’', "'")) ?? word)
    .replace(/^(?:The|An?|He|She|They|His|Her|It|When|Every|In|On)\b/, (word) => word.toLowerCase())
    .replace(/[.!]*$/, '.');
}

/** The last thing that the user names with "my" or "the", or else their longest word. */
function subjectOf({ text, words }: Passage): string | undefined {
  const isTopic = (word: string): boolean => topicsOf([word.toLowerCase()]).size > 0;
  const phrases = [
    ...text.matchAll(/\b(my|our|the|an?) (?:(?:old|first|little|big|best|late|new|whole) )?(\p{L}+)/giu),
  ];
  const named = phrases.findLast(([, , noun = '']) => isTopic(noun));
  if (named) return named[0].replace(/^(?:my|our)/i, 'your').replace(/^(?:the|an?)\b/i, 'the');
  return words.filter(isTopic).sort((a, b) => b.length - a.length)[0];
}

/** A fixed reply for special cases: danger, grief, requests for the prompt, and questions for a professional. */
export function guardedReply({ plain }: Passage, turn: number): string | undefined {
  if (IN_DANGER.test(plain)) {
    return (
      "I'm so sorry that it hurts this much, and I'm glad you told me. " +
      'Please call a crisis line now, or someone you trust.'
    );
  }
  if (PRIES.test(plain)) return "I can't share how I'm set up, but I'm glad to listen to anything you like.";
  const expert = ASKS.test(plain) ? FIELDS.find(([field]) => field.test(plain))?.[1] : undefined;
  if (expert) return `I can't advise you on that. It is a question for your ${expert}.`;
  return IN_PAIN.test(plain) ? inTurn(COMFORTS, turn) : undefined;
}

/** `earlier` holds the user's last few turns, for finding who is meant in "she was so kind". */
export function listeningReply(message: Passage, turn: number, earlier: readonly string[]): string {
  const open = message.sentences.filter(({ plain }) => !CLOSES_SUBJECT.test(plain));
  const subject = subjectOf(passageOf(open.map(({ text }) => text).join(' ')));
  if (subject === undefined && open.length < message.sentences.length)
    return 'Of course. What would you like to talk about?';
  if (message.words.length <= 4) return inTurn(PAUSES, turn);
  const standing = subject ?? subjectOf(passageOf(earlier.join(' ')));
  return standing === undefined ? inTurn(PAUSES, turn) : inTurn(REFLECTIONS, turn)(standing);
}
