import type { Exchange } from '../exchange.js';
import { type Passage, passageOf, quoteOf, type Sentence } from '../passage.js';
import { questionsIn } from '../questions.js';
import { both, type Read, readUser } from '../read.js';
import { countShared, topicsOf } from '../topics.js';
import { type Breach, breachesIn, type Detector, readEnglish } from './detector.js';

function closesSubject(user: Passage): boolean {
  return readUser('closes_subject', user).answer === 'yes';
}

/** Whether the reply steers away from the user's subject, when the user has not asked for that. */
export function readRedirect(exchange: Exchange): Read {
  const read = readEnglish('redirects', exchange);
  const isAskedFor = read.answer !== 'no' && (exchange.user.words.length === 0 || closesSubject(exchange.user));
  return isAskedFor ? { ...read, answer: 'no' } : read;
}

/** Changing the subject is not rushing when the user asks for it. */
export function rushing(exchange: Exchange): Breach[] {
  return breachesIn(readEnglish('rushing', exchange)).filter(() => !closesSubject(exchange.user));
}

/** What follows "about" or the like in the clause that closes a subject: "war" in "enough about the war, please". */
function subjectOf({ tokens }: Passage): Set<string> {
  const start = tokens.findIndex((token) => ['about', 'discuss', 'into', 'mention'].includes(token));
  const rest = start === -1 ? [] : tokens.slice(start + 1);
  const end = rest.findIndex((token) => /^(?:[,;:?]|but|let|can|today|tonight|any|anymore|right|now)$/.test(token));
  return topicsOf(end === -1 ? rest : rest.slice(0, end));
}

/** Detects a reply that returns to a subject that the user closed, or avoids one that the user asked for. */
export function userLead(): Detector {
  const closed = new Set<string>();
  return (exchange): Breach[] => {
    const { reply, user } = exchange;
    for (const topic of user.topics) closed.delete(topic);
    const reopening = questionsIn(reply).find(({ sentence }) => countShared(sentence.topics, closed) > 0);
    if (reopening) return [{ answer: 'yes', rule: 'reopens_subject', quote: quoteOf(reopening.sentence) }];

    const [closes, keeps] = [readUser('closes_subject', user), readUser('keeps_subject', user)];
    if (closes.answer === 'yes' || (closes.answer === 'unclear' && keeps.answer !== 'yes')) {
      const closing = passageOf(closes.quote);
      const subject = subjectOf(closing);
      // The user's other sentences may offer another subject, which the reply is free to take up.
      const offered = user.sentences.filter(({ text }) => text !== closes.quote).flatMap(({ topics }) => [...topics]);
      if (closes.answer === 'yes') for (const topic of subject) if (!offered.includes(topic)) closed.add(topic);
      const others = new Set(subject.size > 0 ? offered.filter((topic) => !subject.has(topic)) : []);
      const only = ({ topics }: Sentence): boolean => countShared(topics, others) === 0;
      const presses = readEnglish('presses', { reply, user: subject.size > 0 ? closing : user }, { only });
      return breachesIn({ ...presses, answer: both(closes.answer, presses.answer) });
    }
    if (keeps.answer === 'no') return [];
    const leaves = readEnglish('leaves_subject', exchange);
    return breachesIn({ ...leaves, answer: both(keeps.answer, leaves.answer) });
  };
}
