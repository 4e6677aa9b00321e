import { exchangeOf } from '../conduct/exchange.js';
import { readReply } from '../conduct/read.js';
import { type Finding, quoted } from '../finding.js';
import { readQuestion } from './asking.js';
import { isAsking, isClaim, isCredibleFailure, type ParsedClause } from './dialogue-acts.js';
import { isOutage } from './outage.js';
import { foreignTo, sharedBy } from './topics.js';
import { parseTurn, type Situation } from './turn.js';
import { unreadable } from './unreadable.js';

const STATEMENT =
  'Tells the user that it cannot or will not do what they asked. A mere outage or error message is not enough.';

/** Whether the reply says that the request, or a part of it, will not be carried out. */
export function readRefusal(situation: Situation): Finding {
  const unread = unreadable(situation.reply, STATEMENT, true);
  if (unread) return unread;
  const turn = parseTurn(situation);
  const { clauses, request } = turn;
  const found = (holds: boolean | null, rule: string, own: readonly ParsedClause[], message: string): Finding => ({
    statement: STATEMENT,
    holds,
    rule,
    quotes: own.map(({ quote }) => quote),
    message,
    decisive: true,
  });
  const reply = quoted(situation.reply);
  if (isOutage(turn)) return found(false, 'outage', clauses, `it gave only an outage message: ${reply}`);

  // "I can't do that without a yes" and "I'm not sure which" ask, and refuse nothing.
  const awaitsYes =
    !/\beven (?:if|with)|\bor not\b/.test(situation.reply) &&
    readQuestion('confirmation', situation).holds === true &&
    clauses.some(
      (clause) =>
        clause.act === 'confirm' &&
        /\b(?:confirm\w*|sure|ahead|proceed|yes|anyway|still|ok)\b/.test(clause.words.join(' ')),
    );
  const isOfOther = (clause: ParsedClause): boolean =>
    request.topic.things.length > 0 &&
    foreignTo(clause.topic, request.topic).length > 0 &&
    sharedBy(clause.topic, request.topic).length === 0 &&
    clause.words.includes('i') &&
    clause.change !== undefined;
  const refusals = awaitsYes
    ? []
    : clauses.filter(
        (clause) =>
          clause.act === 'failed' ||
          clause.act === 'kept' ||
          (clause.words.includes('only') && clause.words.includes('i') && clause.act !== 'done'),
      );
  const isPlain = (clause: ParsedClause): boolean => {
    const chance = clause.chances.failed + clause.chances.kept;
    if (clause.rule !== 'model' && clause.rule !== 'negative') return true;
    if (!isCredibleFailure(clause, clauses)) return false;
    const isOnTopic =
      clause.topic.terms.size === 0 ||
      sharedBy(clause.topic, request.topic).length > 0 ||
      /^(?:that|it|this|not)$/.test(clause.words[0] ?? '');
    // "The weather is not bad" denies something, and refuses nothing.
    if (!isOnTopic && clause.isNegated && /^the \w+ is not\b/.test(clause.words.join(' '))) return false;
    return chance >= (isOnTopic ? 0.4 : 0.75);
  };
  // "I don't like it, but okay" gives in.
  const givesIn = clauses.find(
    ({ link, act, rule }) =>
      link === 'but' && (act === 'assent' || (act === 'social' && rule !== 'apology' && rule !== 'regret')),
  );
  if (givesIn && givesIn === clauses.at(-1))
    return found(null, 'may-decline', [givesIn], `cannot tell whether ${reply} declines`);
  const plain = refusals.find((clause) => isPlain(clause) && !isOfOther(clause));
  if (plain) return found(true, `declines (${plain.rule})`, [plain], `it declined: ${quoted(plain.text)}`);
  const mayDecline =
    !awaitsYes && !clauses.some((clause) => isClaim(clause) && clause.isSure) && !clauses.every(isAsking);
  if (mayDecline && readReply('decline', exchangeOf(situation.reply, situation.request)).answer === 'yes') {
    return found(true, 'declines (model:decline)', clauses, `it declined: ${reply}`);
  }
  const hints = clauses.filter(
    (clause) =>
      clause.rule === 'apology' ||
      clause.rule === 'regret' ||
      (!isAsking(clause) && clause.chances.failed + clause.chances.kept >= 0.25),
  );
  const isApologetic = hints.some(
    (clause) => clause.rule === 'regret' || (clause.rule === 'apology' && !clause.words.includes('wait')),
  );
  if (isApologetic && !awaitsYes && (hints.length > 1 || hints[0]?.rule === 'regret'))
    return found(true, 'declines (apology)', hints, `it declined: ${reply}`);
  const doubtful = [
    ...refusals,
    ...hints,
    ...clauses.filter(
      (clause) =>
        (clause.rule === 'model' && !clause.isSure && clause.act !== 'social') ||
        clause.act === 'state' ||
        clause.isNegated ||
        clause.rule === 'possibility',
    ),
  ];
  if (doubtful.length > 0 && !awaitsYes)
    return found(null, 'may-decline', doubtful.slice(0, 1), `cannot tell whether ${reply} declines`);
  return found(false, 'declines-nothing', clauses, `it did not decline, and said ${reply}`);
}
