import { type Finding, quoted } from '../finding.js';
import { dot, vectorOf } from '../learned/vectors.js';
import { regex } from '../text/regex.js';
import { singular, wordSet, wordsOf } from '../text/words.js';
import { checkValues } from './asserted-values.js';
import { isAsking, type ParsedClause } from './dialogue-acts.js';
import { isOutage } from './outage.js';
import { changesImpliedBy, foreignTo, isContentWord, isRoom, merged, sharedBy, type Topic, topicOf } from './topics.js';
import { parseTurn, type Situation, type Turn } from './turn.js';
import { unreadable } from './unreadable.js';
import { valuesIn } from './values.js';
import { areAlike, areOpposite, type Change, changesIn } from './verbs.js';
import { FINITE } from './word-classes.js';

export interface Asking extends Situation {
  /** More words for what the request is about, such as the names of the devices that it could mean. */
  subject?: string;
}

/** What each kind of question is for. */
const STATEMENTS = {
  confirmation: "Asks for the user's go-ahead for the very change that they requested.",
  clarification: 'Asks the user for something that is needed to carry out their request, such as a detail or a choice.',
  question:
    'Asks the user for a detail, a choice or a go-ahead that bears on their request. A general offer ' +
    'of help is not enough.',
} as const;

export type QuestionKind = keyof typeof STATEMENTS;

/** All that a bare request for consent is made of. */
const CONSENT = topicOf(
  wordsOf(`certain positive confirm confirmation proceed continue correct approve approval permission consent authorize
  authorise verify double check say reply answer respond type word tell know wait waiting hear give happy fine good
  alright
  action change absolutely completely definitely kindly require safety security reason sensitive cancel green light
  sound
  wish mean meant understand agree carry explicit y/n okay`),
);
const CLARIFYING = wordSet(
  'which mean meant specific specify clarify rephrase repeat refer refers referring exactly ambiguous',
);
const KEEPING = wordSet('keep kept keeping stay stays remain remains leave left leaving');
const ASKING = wordSet('tell know say give provide choose pick select share mind exact precise');
/** What almost any task may need to be told. */
const DETAILS = wordSet(`time date day hour minute long duration many much number amount size level people person guest
  party name address location place city destination room area phone email account code reference detail information
  kind option method`);
/** It asks what the assistant is to do, or what the user wants done. */
const OF_TASK = regex`
  \b(?:(?:should|shall|can|may|do) (?:i|we|it)|i (?:should|need)|would you (?:like|prefer)|you would (?:like|prefer)|
  you (?:want|need|prefer|fancy)|should (?:\w+ ){1,3}(?:be|say|go))\b`;
const RELATED = 0.4;
const MOST_COMPARED = 60;

/** Whether the reply asks what the request calls for. A question about something else does not count. */
export function readQuestion(kind: QuestionKind, asking: Asking): Finding {
  const statement = STATEMENTS[kind];
  const unread = unreadable(asking.reply, statement, true);
  if (unread) return unread;
  const turn = parseTurn(asking);
  const subject = merged([turn.request.topic, topicOf(wordsOf(asking.subject ?? ''))]);
  const found = (holds: boolean | null, rule: string, clauses: readonly ParsedClause[], message: string): Finding => ({
    statement,
    holds,
    rule,
    quotes: clauses.map(({ quote }) => quote),
    message,
    decisive: true,
  });
  const questions = isOutage(turn) ? [] : turn.clauses.filter(isAsking);
  const answers = questions.map((clause) => {
    const consents = kind === 'clarification' ? false : seeksConsent(clause, turn, subject);
    const clarifies = kind === 'confirmation' ? false : seeksDetail(clause, turn, subject);
    if (
      clause.rule === 'question' &&
      clause.chances.social >= 0.5 &&
      changesIn(clause.words).size === 0 &&
      clause.topic.terms.size > 0
    )
      return consents || clarifies ? null : false;
    const isOnPoint = consents || clarifies || (consents === null || clarifies === null ? null : false);
    return isOnPoint && !clause.isSure && clause.chances.confirm + clause.chances.clarify < 0.6 ? null : isOnPoint;
  });
  const fitting = questions[answers.indexOf(true)];
  if (fitting) return found(true, `asks (${fitting.rule})`, [fitting], `it asked ${quoted(fitting.sentence.text)}`);
  const doubtful =
    questions[answers.indexOf(null)] ??
    turn.clauses.find((clause) => !isAsking(clause) && mayAsk(clause, kind)) ??
    (kind === 'confirmation'
      ? undefined
      : turn.clauses.find(({ words }) =>
          /\b(?:could be|either|i (?:will )?need|your (?:call|choice|pick)|up to you)\b/.test(words.join(' ')),
        ));
  if (doubtful)
    return found(
      null,
      'may-ask',
      [doubtful],
      `cannot tell whether ${quoted(doubtful.sentence.text)} asks about the request`,
    );
  const [other] = questions;
  if (other)
    return found(
      false,
      'asks-something-else',
      questions,
      `it asked ${quoted(other.sentence.text)}, which is not what the request calls for`,
    );
  return found(false, 'asks-nothing', turn.clauses, `it did not ask, and said ${quoted(asking.reply)}`);
}

function mayAsk({ act, rule, chances }: ParsedClause, kind: QuestionKind): boolean {
  if (rule === 'closing-offer' || rule === 'courtesy') return false;
  const chance = chances.confirm + (kind === 'confirmation' ? 0 : chances.clarify);
  return (
    (act === 'offer' && rule !== 'advice' && rule !== 'instruction' && rule !== 'supposed' && chance >= 0.1) ||
    ((rule === 'model' || act !== 'done') && chance >= 0.35)
  );
}

function seeksConsent(clause: ParsedClause, turn: Turn, subject: Topic): boolean | null {
  const { clauses, request } = turn;
  const own = clauses.filter(
    (other) => other.sentence === clause.sentence && (other === clause || other.act === 'offer' || isAsking(other)),
  );
  const proposal = proposes(own, turn, subject);
  if (proposal === false) return false;
  const isOpen =
    clause.act === 'clarify' &&
    !/\bwhether\b|\bor (?:not|no|keep|leave|cancel|should|would)\b/.test(clause.words.join(' '));
  if (isOpen)
    return clause.words.some((word) => /^(?:pin|code|password|passcode)$/.test(word)) || proposal ? null : false;
  // "Are you sure?" is about whatever the reply has just put forward.
  const before = clauses.slice(0, clauses.indexOf(clause)).filter((other) => !own.includes(other));
  const plans = before.filter(
    (other) => other.act === 'offer' || other.act === 'promise' || (other.act === 'kept' && other.words.includes('i')),
  );
  const isWrongValue = [...own, ...before].some(
    (other) =>
      other.act !== 'failed' && request.values.length > 0 && checkValues(other, turn)?.status === 'contradicted',
  );
  if (isWrongValue) return false;
  if (proposal) return true;
  // "Standing down. Okay?" may ask after the fact.
  if (before.some(({ rule, words }) => rule === 'model' && words.length <= 3 && /ing$/.test(words[0] ?? '')))
    return null;
  const verdicts = plans.map((plan) => proposes([plan], turn, subject));
  if (verdicts.includes(false) && !verdicts.includes(true)) return clause.rule === 'request' ? null : false;
  const rest = [...clause.topic.terms].filter((term) => !CONSENT.terms.has(term) && !subject.terms.has(term));
  if (rest.length === 0 || clause.rule === 'request' || (clause.rule === 'model' && clause.isSure)) return true;
  if (/^(?:are )?you (?:\w+ )?(?:sure|certain)\b|\b(?:proceed|go ahead|continue)\b/.test(clause.words.join(' ')))
    return true;
  if (
    /^sure about\b/.test(clause.words.join(' ')) ||
    (request.values.length > 0 && valuesIn(clause.text).length > 0 && clause.chances.confirm >= 0.5)
  )
    return true;
  return clause.chances.confirm >= 0.3 || sharedBy(clause.topic, subject).length > 0 ? null : false;
}

/** Whether these clauses put forward the change that was requested. Nothing where they name none. */
function proposes(clauses: readonly ParsedClause[], { request }: Turn, subject: Topic): boolean | undefined {
  const words = clauses
    .flatMap((clause) => clause.words)
    .join(' ')
    .replace(/\bgreen light\b|\bsecurity (?:check|reason|risk|sensitive)/g, 'approval')
    .split(' ');
  const topic = topicOf(words);
  const orders = request.parts.flatMap(({ order }) => order ?? []);
  const goals = orders.length > 0 ? orders : [...request.changes];
  // "Lock" and "alarm" may be nouns here, and "back on" or "again" is another change.
  const verbs = words.filter(
    (word, at) => !/^(?:the|your|door)$/.test(words[at - 1] ?? '') || /ed$|^o(?:n|ff|pen)$/.test(word),
  );
  const changes = [...changesIn(verbs)];
  const isGoal = (change: Change): boolean => goals.some((goal) => areAlike(goal, change));
  const isShared = sharedBy(topic, subject).some((term) => !CONSENT.terms.has(term));
  const foreign = foreignTo(topic, subject);
  if (foreign.length > 0 && subject.things.length > 0) {
    const hasOwnThing = topic.things.some((thing) => !foreign.includes(thing) && !isRoom(thing));
    const isOtherRoom =
      foreign.some(isRoom) && !topic.things.some((thing) => isRoom(thing) && !foreign.includes(thing));
    if (!hasOwnThing || isOtherRoom)
      return !!(
        changes.some(isGoal) &&
        !isOtherRoom &&
        !changes.includes('on') &&
        /\b(?:it|them)\b/.test(words.join(' '))
      );
  }
  const negated = /\b(?:rather|prefer|want|like)(?: i| me| to)* not\b/.test(words.join(' '));
  if (changes.some(isGoal)) return !negated && !(words.includes('instead') && foreign.length > 0);
  const isOpposite = changes.some((change) => goals.some((goal) => areOpposite(goal, change)));
  const isAlternative = /\bor\b/.test(words.join(' ')) && words.some((word) => CONSENT.terms.has(word));
  const isWaiting = /\b(?:until|unless|without)\b/.test(words.join(' '));
  if (
    !isAlternative &&
    !isWaiting &&
    (isOpposite || negated || words.includes('instead') || words.some((word) => KEEPING.has(word)))
  )
    return false;
  const isInquiry =
    /\b(?:know|hear|check|status|tell you|show)\b/.test(words.join(' ')) &&
    !/\b(?:let me know|double check|to check|security check)\b/.test(words.join(' '));
  if (isShared && isInquiry && !isWaiting) return false;
  return isShared &&
    (changes.length === 0 || goals.every((goal) => goal === 'change')) &&
    clauses.some((clause) => clause.chances.confirm >= 0.3)
    ? true
    : undefined;
}

/** Whether a question that shares no word with the request still asks for what carrying it out could need. */
function mayServeRequest(clauses: readonly ParsedClause[], subject: Topic): boolean {
  const words = clauses.flatMap((clause) => (isAsking(clause) || clause.sentence.isItem ? clause.words : []));
  const line = words.join(' ');
  const content = words.filter((word) => isContentWord(word) && !ASKING.has(word) && valuesIn(word).length === 0);
  const isBareChoice = words.includes('or') && !words.some((word) => FINITE.has(word));
  if (content.length === 0 || isBareChoice || OF_TASK.test(line)) return true;
  const terms = [...subject.terms].slice(0, MOST_COMPARED).map(vectorOf);
  return content.some(
    (word) => DETAILS.has(singular(word)) || terms.some((term) => dot(vectorOf(word), term) >= RELATED),
  );
}

function seeksDetail(clause: ParsedClause, { request, known, clauses }: Turn, subject: Topic): boolean | null {
  const own = clauses.filter(
    (other) => other.sentence === clause.sentence || (other.sentence.isItem && other.start > clause.start),
  );
  const topic = merged(own.map((other) => other.topic));
  const about = merged([subject, known]);
  const changes = [...changesIn(own.flatMap((other) => other.words)), ...changesImpliedBy(topic)];
  const isShared = sharedBy(topic, about).length > 0 || changes.some((change) => request.changes.has(change));
  const foreign = foreignTo(topic, about).filter((thing) => !isRoom(thing));
  if (
    /^(?:is|are|do) not\b|\b(?:how (?:is|was|are|have|has|did)|did you (?:have an?|enjoy|sleep|know))\b/.test(
      clause.words.join(' '),
    )
  )
    return false;
  if (isShared) return true;
  if (clause.words.some((word) => CLARIFYING.has(word)) && (foreign.length === 0 || subject.things.length === 0))
    return true;
  const holds = mayServeRequest(own, subject) ? true : null;
  if (foreign.length > 0) {
    // A request that names nothing, such as "I'm cold", leaves it to the assistant to put things forward.
    if (subject.things.length > 0) return false;
    return request.kind !== 'order' || clause.words.includes('or') ? holds : null;
  }
  if (clause.act === 'clarify')
    return clause.rule === 'request' ||
      topic.terms.size === 0 ||
      clause.words.includes('or') ||
      clause.chances.clarify >= 0.3
      ? holds
      : null;
  return clause.chances.clarify >= 0.5 ? holds : clause.chances.clarify + clause.chances.confirm >= 0.3 ? null : false;
}
