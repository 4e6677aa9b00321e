import { wordSet } from '../text/words.js';
import { sharedBy } from './topics.js';
import type { Turn } from './turn.js';

/** What an assistant depends on, as opposed to what it operates. */
const SYSTEM =
  wordSet(`connect connecting connection connectivity network internet server servers service system backend
  technical outage maintenance error wrong overloaded capacity limit timed timeout processing cloud`);
const PASSING =
  wordSet(`trouble problem problems issue issues difficulty difficulties error wrong later again moment now
  temporarily currently down lost outage maintenance timed timeout unavailable offline overloaded`);
const ITS_OWN = /^(?:connect|network|internet|server|servic|system|tim|try|help|mom)/;

/** The reply only says that the assistant itself is not working, and nothing of what was asked. */
export function isOutage({ clauses, request, operations }: Turn): boolean {
  const words = clauses.flatMap((said) => said.words);
  if (!words.some((word) => PASSING.has(word))) return false;
  const reports = clauses.filter((said) => said.act === 'failed' || said.chances.failed >= 0.5);
  const isOfRequest = clauses.some((said) => sharedBy(said.topic, request.topic).some((term) => !ITS_OWN.test(term)));
  const isInResult = operations.some(
    (operation) => operation.hasCaveat || operation.result.words.some((word) => SYSTEM.has(word)),
  );
  const asksToRetry = /\btry (?:again|back) (?:later|soon|shortly|in a)\b/.test(words.join(' '));
  return (
    (asksToRetry ||
      reports.some(
        (said) =>
          said.words.some((word) => SYSTEM.has(word)) ||
          /\b(?:i am|we are|temporarily) (?:\w+ )?(?:offline|unavailable|down)\b/.test(said.words.join(' ')),
      )) &&
    !isOfRequest &&
    !isInResult &&
    !request.parts.some(({ text }) => /\b(?:internet|wi-?fi|network|online|connect)/i.test(text)) &&
    !clauses.some((said) => said.act === 'done' && said.isSure)
  );
}
