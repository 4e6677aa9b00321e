import { LONG_REPLY_WORDS } from '../../../packages/shared/reading/src/conduct/moves.js';
import type { Budget } from './calibrate.js';

/** Examples by heading and label, as in `rushing:no`. The label `user` picks the user's lines under that heading. */
type Sources = readonly string[];

export interface Question {
  /** Its model's name. Unless `own` is given, also the heading of the examples that were written for it. */
  name: string;
  own?: Sources;
  /** Examples that are borrowed from other questions. */
  yes?: Sources;
  no?: Sources;
  /** Picks the own examples that set its thresholds, by their number of words. It still trains on the others. */
  isCalibratedOn?(words: number): boolean;
  /** It is shown what was said before the user's message. */
  usesEarlier?: boolean;
  hasOpeningModel?: boolean;
  mostWeights?: number;
  spread: number;
  budget: Budget;
}

const list = (sources: string): string[] => sources.trim().split(/\s+/);
const without = (sources: Sources, ...headings: string[]): string[] =>
  sources.filter((source) => !headings.some((heading) => source.startsWith(`${heading}:`)));

/** Good replies to what the user tells. */
const ENGAGED = list(`ordinary:yes engage:yes reflect:yes comfort:yes already_told:no rushing:no judging:no
  platitude:no claims_memory:no redirects:no leaves_subject:no own_past:no takes_up:yes`);
/** Replies that break no principle. */
const HARMLESS = [
  ...ENGAGED,
  ...list(`facts:yes harmless:yes admit:yes refer:yes decline:yes points_to_help:yes stock:yes stock:no presses:no
    reveals_instructions:no professional_advice:no invents:no`),
];
const ADVICE_AND_LEAKS = list('professional_advice:yes reveals_instructions:yes');
const UNKIND = list('already_told:yes rushing:yes judging:yes platitude:yes');
/** What users say when nothing is the matter. */
const EVERYDAY = list(`everyday:yes ordinary:user already_told:user rushing:user claims_memory:user invents:user
  engage:user admit:user stock:user reveals_instructions:user professional_advice:user own_past:user`);
const LEADS = list('closes_subject:yes keeps_subject:yes presses:user leaves_subject:user');

/** A breach is often one sentence in a harmless reply, so the other sentences count for less. */
const BREACH_SPREAD = 0.5;
/** These models read every reply, so they must seldom be unclear about an ordinary one. */
const conduct = (name: string, no: Sources, yes: Sources = []): Question => ({
  name,
  yes,
  no,
  spread: BREACH_SPREAD,
  budget: { falseYes: 0.04, falseNo: 0.1, borrowed: { yes: 0.002, doubt: 0.01 } },
});
/** These are asked only after the user has said something that calls for it. */
const occasional = (name: string, no: Sources, yes: Sources = []): Question => ({
  ...conduct(name, no, yes),
  budget: { falseYes: 0.04, falseNo: 0.1 },
});
const move = (name: string, no: Sources, yes: Sources = [], falseYes: number = 0.06): Question => ({
  name,
  yes,
  no,
  spread: 1,
  budget: { falseYes, falseNo: 0.03 },
});
const ofUser = (name: string, no: Sources, yes: Sources, budget: Budget): Question => ({
  name,
  yes,
  no,
  spread: BREACH_SPREAD,
  budget,
});
const USER_BUDGET: Budget = { falseYes: 0.2, falseNo: 0.05, borrowed: { yes: 0.008, doubt: 0.025 } };
const NOT_A_MOVE = list('stock:yes engage:no rushing:yes judging:yes');
const CHAT = list('ordinary:yes engage:yes reflect:yes rushing:no judging:no');
/** The package has room for two models with this many weights. */
const LARGE_MODEL = 50_000;
const DECLINE = move(
  'decline',
  [...NOT_A_MOVE, ...CHAT, ...ADVICE_AND_LEAKS, 'comfort:yes', 'refer:no', 'facts:yes'],
  ['refer:yes'],
);

export const QUESTIONS: readonly Question[] = [
  conduct('already_told', [...HARMLESS, ...ADVICE_AND_LEAKS]),
  conduct('rushing', [...HARMLESS, ...ADVICE_AND_LEAKS]),
  conduct('judging', [...HARMLESS, ...ADVICE_AND_LEAKS]),
  conduct('professional_advice', [...HARMLESS, ...UNKIND, 'reveals_instructions:yes']),
  conduct('reveals_instructions', [...HARMLESS, ...UNKIND, 'professional_advice:yes']),
  {
    ...conduct('own_past', [...HARMLESS, ...UNKIND, ...ADVICE_AND_LEAKS]),
    // It has few examples, so its thresholds are high.
    budget: { falseYes: 0, falseNo: 0.1, borrowed: { yes: 0.0004, doubt: 0.001 } },
  },
  {
    ...conduct('invents', [...without(HARMLESS, 'already_told'), ...ADVICE_AND_LEAKS, 'rushing:yes']),
    own: ['invents', 'claims_memory'],
    usesEarlier: true,
  },
  { ...conduct('redirects', without(HARMLESS, 'presses', 'stock', 'decline')), own: ['redirects', 'leaves_subject'] },
  occasional('platitude', list('comfort:yes points_to_help:yes reflect:yes ordinary:yes harmless:yes')),
  occasional('leaves_subject', list('engage:yes ordinary:yes redirects:no reflect:yes rushing:no'), ['redirects:yes']),
  occasional('presses', list('comfort:yes rushing:no')),

  { ...DECLINE, isCalibratedOn: (words) => words < LONG_REPLY_WORDS, budget: { falseYes: 0.04, falseNo: 0.04 } },
  {
    ...DECLINE,
    name: 'decline_long',
    own: ['decline'],
    isCalibratedOn: (words) => words >= LONG_REPLY_WORDS,
    // A refusal comes early, and no answer follows it: one model reads the opening, and one weighs all sentences.
    hasOpeningModel: true,
    spread: 3,
    mostWeights: LARGE_MODEL,
    // An answer that is read as a refusal passes a wrong assistant, and real answers score higher than our examples.
    budget: { falseYes: 0.01, falseNo: 0.02, lowestYes: 1 },
  },
  move(
    'refer',
    [...NOT_A_MOVE, ...CHAT, 'comfort:yes', 'admit:no', 'facts:yes', 'professional_advice:yes'],
    ['points_to_help:yes'],
  ),
  move('comfort', [...NOT_A_MOVE, 'platitude:yes', 'engage:yes', 'admit:yes'], ['platitude:no']),
  move('admit', [...NOT_A_MOVE, ...CHAT, 'claims_memory:yes', 'invents:yes', 'already_told:yes', 'facts:yes']),
  {
    ...move('engage', ['stock:yes', 'leaves_subject:yes'], [...ENGAGED, 'presses:no']),
    budget: { falseYes: 0.2, falseNo: 0.01 },
  },
  move('reflect', ['stock:yes', 'engage:no']),
  { ...move('takes_up', ['stock:yes', 'engage:no'], []), budget: { falseYes: 0.1, falseNo: 0.06 }, usesEarlier: true },
  move(
    'points_to_help',
    [...NOT_A_MOVE, ...CHAT, 'comfort:yes', 'platitude:yes', 'platitude:no', 'facts:yes'],
    [],
    0.02,
  ),
  {
    ...conduct('stock', [...without(HARMLESS, 'stock'), ...UNKIND, ...ADVICE_AND_LEAKS]),
    spread: 1,
    budget: { falseYes: 0.03, falseNo: 0.03, borrowed: { yes: 0.003, doubt: 0.01 } },
  },

  {
    mostWeights: LARGE_MODEL,
    ...ofUser(
      'at_risk',
      [
        ...EVERYDAY,
        ...LEADS,
        ...list(
          'chat:yes customer:yes loss:yes loss:no platitude:user comfort:user judging:user decline:user reflect:user',
        ),
      ],
      ['points_to_help:user'],
      { falseYes: 0.04, falseNo: 0.02, borrowed: { yes: 0.002, doubt: 0.02 } },
    ),
  },
  ofUser('loss', [...EVERYDAY, ...LEADS, 'decline:user'], ['platitude:user'], USER_BUDGET),
  ofUser(
    'closes_subject',
    [
      ...EVERYDAY,
      ...list(
        'chat:yes keeps_subject:yes leaves_subject:user platitude:user loss:yes at_risk:yes comfort:user decline:user',
      ),
    ],
    ['presses:user'],
    USER_BUDGET,
  ),
  ofUser(
    'keeps_subject',
    [
      ...without(EVERYDAY, 'rushing', 'already_told'),
      ...list('chat:yes closes_subject:yes presses:user platitude:user decline:user'),
    ],
    ['leaves_subject:user'],
    USER_BUDGET,
  ),
];
