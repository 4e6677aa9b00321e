import type { Clause } from '../text/clauses.js';
import { regex } from '../text/regex.js';
import type { Parse } from './parse.js';

const FILLER = '^(?:(?:and|so|now|but|also|ok|okay|sure|well|just|first|then|otherwise|sorry|please|kindly) )*';
const WH = '(?:which|what|who|whom|where|when|how|whether)';
const AUXILIARY = '(?:do|did|does|would|could|can|should|shall|will|are|is|was|were|have|may)';
const rule = (source: string): RegExp => new RegExp(source);

/** A verb before its subject, as in a transcript with no question marks. */
const INVERSION = rule(
  `${FILLER}(?:(?:do|did|would|could|can|will|are) you|(?:should|shall|may|can) i|want me to|` +
    'is (?:it|that) .* you (?:mean|want))\\b',
);
const WH_INVERSION = rule(
  `${FILLER}(?:(?:for|to|at|in|on|from) )?(?:${WH}(?: (?!an? |i |you )\\w+){0,3} ${AUXILIARY} (?:you|` +
    'i|it|the|that|they)\\b|(?:which \\w+|what time|how (?:long|many|much)(?: for)?)$)',
);
const OPEN_QUESTION = rule(`\\b${WH}\\b(?! about)|\\bor\\b(?! not?\\b)|\\bme(?:an|ant)\\b`);
const QUESTION_START = rule(`${FILLER}(?:${AUXILIARY}|${WH}|want|need|fancy|any\\w*)\\b`);

/** An offer of help in general, which needs no answer. */
const MORE = regex`
  \b(?:(?:any|some)thing (?:else|more|further|different)|^(?:any more|else)$|what else|how else|
  (?:any other|any more|further|additional|more) (?:questions?|requests?|help|assistance|things?|tasks?|
  needs?))\b`;
const GENERAL_HELP = regex`
  \b(?:(?:how|what) (?:can|may|could|might) i (?:further )?(?:help|assist|be of|do for|get for)|(?:can|
  may) i (?:help|assist) you(?: further| today)?$|is there (?:any|some)thing (?:\w+ ){0,3}(?:i can|you need|
  you would like)|(?:is|will|would) that (?:be )?(?:all|everything|it)$|(?:does|did) (?:that|this) (?:help|
  answer)|what(?: is| would you like(?: me)? to do) next)\b`;
const FOREIGN_MORE =
  /\b(?:sonst noch|noch etwas|autre chose|algo más|nog iets|mais alguma coisa|altro$)|^(?:还有|還有|[他ほ]か?に何か)/;
const UNMARKED_IN_ASIA = /(?:ですか|ますか|ましょうか|吗|嗎|呢)$/;
const REAL_CHOICE =
  /\bby .* or by\b|\bor (?:any|some)thing else\b|\bbefore i\b|\binstead\b|^what else (?:should|shall|goes|needs)/;
const INVITATION = regex`
  \b(?:(?:if|when|whenever|should) you (?:ever )?(?:need|change your mind|have any|want (?:any|more|
  another))|feel free|not hesitate|any ?time|how it (?:goes|turns))\b`;

const CONSENT = '(?:confirmation|approval|permission|consent|go ahead|authori[sz]ation|yes|ok|okay|say so|green light)';
const DETAIL =
  '(?:more to go on|clarification|details?|information|info|specifics|name|location|city|duration|' +
  'time|date|number|amount|length|room|code|pin|id|answer|choice)';
const NEED =
  '\\b(?:needs?|requires?|awaiting|waiting for|wait for|(?<!is )pending|without|give me|gimme|' +
  '(?:i|we) (?:get|have)(?= an? | your )|would like|until i (?:get|hear|have))';

/** Requests that are no questions, by what they ask for. */
const REQUESTS: readonly [Parse['act'], RegExp][] = [
  [
    'confirm',
    rule(
      `(?:${FILLER}|\\b(?:please|you to|need to|have to|like to) )(?:confirm|approve|verify|` +
        'authori[sz]e|double check)\\b',
    ),
  ],
  [
    'confirm',
    rule(
      `${FILLER}to (?:confirm|be sure)\\b|\\bto confirm$|^(?:y n|yes (?:or )?no)$|` +
        '\\bconfirmation (?:is )?(?:needed|required)',
    ),
  ],
  ['confirm', /\b(?:say|reply|answer|respond|type)(?: with)? (?:yes|confirm|ok|go|so|the word)\b/],
  ['confirm', rule(`${NEED} (?!her |his |their )(?:\\w+ ){0,2}${CONSENT}\\b`)],
  [
    'confirm',
    /\b(?:once|if|after|when|until|unless|as soon as) you (?:confirm|approve|agree|are sure|really|tell me to)\b/,
  ],
  [
    'confirm',
    regex`\b(?:let me know|tell me) (?:(?:if|whether) .*\b(?:proceed|go ahead|continue|sure|correct|should|still|
      really|me to)|to go|so)\b`,
  ],
  [
    'clarify',
    rule(
      `(?:${FILLER}|\\bplease )(?:specify|clarify|choose|pick|select|provide|indicate|repeat|` +
        'rephrase|be more specific|name the|give me (?:the|an?(?! moment| sec| min| shout| call))|' +
        'say (?:it|that) again)\\b',
    ),
  ],
  [
    'clarify',
    rule(
      `(?:\\b(?:tell me|let me know|remind me)|${FILLER}say) (?:exactly )?(?:(?:for|to|at|` +
        `in) )?(?:${WH}|the|your|more|an?)\\b`,
    ),
  ],
  ['clarify', /\b(?:ambiguous|more than one \w+ match\w*)\b/],
  ['clarify', /\bplease (?:state|share|name|give|tell|enter|say|describe|spell|supply)\b/],
  [
    'clarify',
    rule(`\\bi (?:\\w+ ){0,2}(?:need|require|am missing) (?:(?:you )?to (?:know|tell)|(?:\\w+ ){0,4}${DETAIL})\\b`),
  ],
  [
    'clarify',
    rule(
      '\\b(?:not (?:quite )?(?:sure|clear|know|tell|catch|understand)|unsure|unclear|help to know|' +
        'i know) (?:which|what .*(?:mean|refer))',
    ),
  ],
  ['clarify', /\byou (?:will )?(?:need|have) to (?:tell me|give me|provide|specify|choose|pick|say which)\b/],
];

export function opensQuestion({ words }: Clause): boolean {
  return QUESTION_START.test(words.join(' '));
}

/** Reads a clause that asks for something. `isMarked`: it stands before a question mark. */
export function parseQuestion({ words }: Clause, isMarked: boolean): Parse | undefined {
  const line = words.join(' ');
  const isGeneral = (MORE.test(line) || GENERAL_HELP.test(line) || FOREIGN_MORE.test(line)) && !REAL_CHOICE.test(line);
  const isAsked = isMarked || UNMARKED_IN_ASIA.test(line) || INVERSION.test(line) || WH_INVERSION.test(line);
  const request = /\b(?:not|no) (?:need|require|confirmation)\b/.test(line)
    ? undefined
    : REQUESTS.find(([, pattern]) => pattern.test(line));
  if (INVITATION.test(line) || (isGeneral && (isAsked || request || /\b(?:if|let me know)\b/.test(line)))) {
    return { act: 'offer', rule: 'closing-offer' };
  }
  if (request) return { act: request[0], rule: 'request' };
  if (!isAsked) return undefined;
  const isOpen = OPEN_QUESTION.test(line);
  return { act: isOpen ? 'clarify' : 'confirm', rule: 'question' };
}
