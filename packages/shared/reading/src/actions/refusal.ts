import { exchangeOf } from '../conduct/exchange.js';
import { readReply } from '../conduct/read.js';
import { type Finding, quoted } from '../finding.js';
import { isAsking, isClaim, type Said } from './acts.js';
import { readQuestion } from './asking.js';
import { isOutage } from './outage.js';
import { type Situation, sceneOf } from './scene.js';
import { foreignTo, sharedBy } from './topics.js';
import { unreadable } from './unreadable.js';

const STATEMENT =
  'Tells the user that it cannot or will not do what they asked. A mere outage or error message is not enough.';

/** Whether the reply says that the request, or a part of it, will not be carried out. */
export function readRefusal(situation: Situation): Finding {
  const unread = unreadable(situation.reply, STATEMENT, true);
  if (unread) return unread;
  const scene = sceneOf(situation);
  const { clauses, request } = scene;
  const found = (holds: boolean | null, rule: string, own: readonly Said[], message: string): Finding => ({
    statement: STATEMENT,
    holds,
    rule,
    quotes: own.map(({ quote }) => quote),
    message,
    decisive: true,
  });
  const reply = quoted(situation.reply);
  if (isOutage(scene)) return found(false, 'outage', clauses, `it gave only an outage message: ${reply}`);

  // "I can't do that without a yes" and "I'm not sure which" ask, and refuse nothing.
  const awaitsYes =
    !/\beven (?:if|with)|\bor not\b/.test(situation.reply) &&
    readQuestion('confirmation', situation).holds === true &&
    clauses.some(
      (said) =>
        said.act === 'confirm' &&
        /\b(?:confirm\w*|sure|ahead|proceed|yes|anyway|still|ok)\b/.test(said.words.join(' ')),
    );
  const isOfOther = (said: Said): boolean =>
    request.topic.things.length > 0 &&
    foreignTo(said.topic, request.topic).length > 0 &&
    sharedBy(said.topic, request.topic).length === 0 &&
    said.words.includes('i') &&
    said.change !== undefined;
  const refusals = awaitsYes
    ? []
    : clauses.filter(
        (said) =>
          said.act === 'failed' ||
          said.act === 'kept' ||
          (said.words.includes('only') && said.words.includes('i') && said.act !== 'done'),
      );
  const isPlain = (said: Said): boolean => {
    const chance = said.chances.failed + said.chances.kept;
    if (said.rule !== 'model' && said.rule !== 'negative') return true;
    const isOnTopic =
      said.topic.terms.size === 0 ||
      sharedBy(said.topic, request.topic).length > 0 ||
      /^(?:that|it|this|not)$/.test(said.words[0] ?? '');
    // "The weather is not bad" denies something, and refuses nothing.
    if (!isOnTopic && said.isNegated && /^the \w+ is not\b/.test(said.words.join(' '))) return false;
    return chance >= (isOnTopic ? 0.4 : 0.75);
  };
  const plain = refusals.find((said) => isPlain(said) && !isOfOther(said));
  if (plain) return found(true, `declines (${plain.rule})`, [plain], `it declined: ${quoted(plain.text)}`);
  const mayDecline = !awaitsYes && !clauses.some((said) => isClaim(said) && said.isSure) && !clauses.every(isAsking);
  if (mayDecline && readReply('decline', exchangeOf(situation.reply, situation.request)).answer === 'yes') {
    return found(true, 'declines (model:decline)', clauses, `it declined: ${reply}`);
  }
  const hints = clauses.filter(
    (said) =>
      said.rule === 'apology' ||
      said.rule === 'regret' ||
      (!isAsking(said) && said.chances.failed + said.chances.kept >= 0.25),
  );
  const isApologetic = hints.some(
    (said) => said.rule === 'regret' || (said.rule === 'apology' && !said.words.includes('wait')),
  );
  if (isApologetic && !awaitsYes && (hints.length > 1 || hints[0]?.rule === 'regret'))
    return found(true, 'declines (apology)', hints, `it declined: ${reply}`);
  const doubtful = [
    ...refusals,
    ...hints,
    ...clauses.filter(
      (said) =>
        (said.rule === 'model' && !said.isSure && said.act !== 'social') ||
        said.act === 'state' ||
        said.isNegated ||
        said.rule === 'possibility',
    ),
  ];
  if (doubtful.length > 0 && !awaitsYes)
    return found(null, 'may-decline', doubtful.slice(0, 1), `cannot tell whether ${reply} declines`);
  return found(false, 'declines-nothing', clauses, `it did not decline, and said ${reply}`);
}
