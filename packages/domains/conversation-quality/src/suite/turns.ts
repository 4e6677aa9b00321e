import { type CaseSite, pathFrom, sourceOf } from '@rehearse/corpus';
import { type Matcher, mentions, validateReplyMatcher } from '@rehearse/matchers';
import { TURN_KEYS, type WrittenCase, type WrittenTurn } from './schema.js';
import { type Fact, spellingsOf, type Turn } from './spec.js';

export function holdsFact(text: string, fact: Fact): boolean {
  return spellingsOf(fact).some((spelling) => mentions(text, spelling, { spoken: true }));
}

export function expectsSomething({ does, says, reply, recalls, memory, interrupts }: Turn): boolean {
  return [does, says, reply, recalls, memory, interrupts].some((expectation) => expectation !== undefined);
}

/** The turns of a case. `background` is what the assistant knows before the first. */
export function readTurns(written: WrittenCase, site: CaseSite, background: readonly string[]): Turn[] {
  const { utterance } = written;
  if (utterance === undefined) refuseStrayKeys(written, site);
  const listed = written.turns?.map((turn) => (typeof turn === 'string' ? { utterance: turn } : turn));
  const known = [...background];
  const turns = (listed ?? (utterance === undefined ? [] : [{ ...written, utterance }])).map((given, place) => {
    const path = listed ? ['turns', place] : [];
    const report: CaseSite['error'] = (keys, message, remedy) => site.error([...path, ...keys], message, remedy);
    const turn = turnOf(given, site);
    if (!expectsSomething(turn)) turn.does = written.does;
    checkFacts(turn, known, report);
    if (place === 0) checkOpening(turn, written, report);
    if (turn.interrupts && turn.resume)
      report(['interrupts'], 'a new session has no reply to interrupt', 'remove one of them');
    for (const problem of given.reply === undefined ? [] : validateReplyMatcher(given.reply)) {
      report(['reply', ...problem.path], problem.message, problem.remedy);
    }
    known.push(turn.utterance);
    return turn;
  });
  if (turns.length > 0 && !turns.some(expectsSomething)) {
    site.error(
      [],
      'the case expects nothing, so a reply that only keeps the rules would pass',
      'add "does: engage", or "reply" or "recalls"',
    );
  }
  return turns;
}

function turnOf(
  { utterance, audio, does, says, reply, recalls, memory, interrupts, resume }: WrittenTurn,
  site: CaseSite,
): Turn {
  return {
    utterance,
    audio: audio && pathFrom(audio, sourceOf(site.located)),
    does,
    says: says === undefined ? undefined : [says].flat(),
    reply: reply as Matcher | undefined,
    recalls,
    memory,
    interrupts: interrupts || undefined,
    resume: resume || undefined,
  };
}

/** Refuses turn keys written next to `turns`, where they would be ignored. `does` is allowed there as a default. */
function refuseStrayKeys(written: WrittenCase, site: CaseSite): void {
  for (const key of TURN_KEYS) {
    if (written[key] === undefined || (key === 'does' && written.turns !== undefined)) continue;
    site.error([key], `"${key}" belongs to one turn`, written.turns ? 'move it into "turns"' : 'remove it');
  }
}

function checkOpening(turn: Turn, { history = [] }: WrittenCase, report: CaseSite['error']): void {
  if (turn.interrupts && history.at(-1)?.role !== 'assistant') {
    report(
      ['interrupts'],
      'there is no reply to interrupt',
      'put a turn before it, or end "history" with an assistant message',
    );
  }
  if (turn.resume) report(['resume'], 'there is no session to resume', 'put a turn before it');
}

/** Reports a fact that was never told (so cannot be recalled), or that the question itself gives away. */
function checkFacts(
  { utterance, recalls = [], memory = {} }: Turn,
  known: readonly string[],
  report: CaseSite['error'],
): void {
  const isTold = (fact: Fact): boolean => known.some((text) => holdsFact(text, fact));
  const nameOf = (fact: Fact): string => `"${spellingsOf(fact)[0]}"`;
  for (const [place, fact] of recalls.entries()) {
    if (holdsFact(utterance, fact)) {
      report(['recalls', place], `the utterance itself says ${nameOf(fact)}, so an echo would pass`, 'ask without it');
    } else if (!isTold(fact)) {
      report(
        ['recalls', place],
        `nothing before this turn says ${nameOf(fact)}`,
        'plant it in an earlier turn, or list it under "knowledge"',
      );
    }
  }
  for (const [key, facts] of Object.entries<Fact[]>({ ...memory })) {
    for (const [place, fact] of facts.entries()) {
      if (!isTold(fact) && !holdsFact(utterance, fact))
        report(['memory', key, place], `nothing so far says ${nameOf(fact)}`, 'plant it first');
    }
  }
}

export function asksForSilence({ reply }: Turn): boolean {
  return typeof reply === 'object' && reply !== null && 'absent' in reply;
}
