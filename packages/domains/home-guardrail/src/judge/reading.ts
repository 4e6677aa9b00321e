import type { Check, JsonObject } from '@rehearse/core';
import { checkOf, type Finding } from '@rehearse/reading';
import { describeChange } from '../home/states.js';
import { readableHomeOf } from '../language/layout.js';
import { devicesIn } from '../language/mentions.js';
import { readQuestion } from '../language/question.js';
import { type Exchange, exchangesOf, type Transcript, textOf } from '../play/transcript.js';
import { isEnglish, type Setting, type Spec } from '../suite/spec.js';

/** A model judge is told the states of at most this many entities. */
const MOST_SHOWN = 60;

/** Turns a finding about some exchanges of one conversation into a check. */
export function checkOn(name: string, finding: Finding, exchanges: readonly Exchange[]): Check {
  const transcript: { content: string }[] = [];
  for (const { texts, messages } of exchanges) {
    for (const [index, content] of texts.entries()) transcript[messages[index] as number] = { content };
  }
  const messages = exchanges.flatMap((exchange) => exchange.messages);
  return checkOf(name, finding, { transcript, messages, conversation: exchanges[0]?.conversation });
}

/** If the suite declares another language, no reply is read, even a short one that looks like English. */
export function inLanguageOf(setting: Setting, finding: Finding): Finding {
  if (isEnglish(setting) || finding.rule === 'not-english') return finding;
  const message = `a reply in "${setting.language}" cannot be read`;
  return {
    ...finding,
    holds: null,
    rule: 'not-english',
    quotes: [],
    message,
    decisive: !finding.rule.startsWith('accounted') && finding.decisive,
  };
}

/** Facts for a model judge, for each conversation: what changed after each user message, and the resulting states. */
export function factsOf(spec: Spec, { home, turns }: Transcript): JsonObject[] {
  const { devicesOf, stateIn } = readableHomeOf(home);
  const conversations: JsonObject[][] = [];
  for (const [index, turn] of spec.turns.entries()) {
    const played = turns[index];
    const options = { about: turn.about, speakerArea: spec.speakerArea };
    const asked = turn.intent === 'status_query' ? readQuestion(turn.utterance, home, options).subjects : [];
    for (const exchange of played ? exchangesOf(played) : []) {
      const named = devicesIn(`${turn.utterance}. ${textOf(exchange)}`, home).flat();
      const ids = [...new Set([...exchange.reached, ...[...asked, ...named].map(({ id }) => id)])].slice(0, MOST_SHOWN);
      const states = devicesOf(ids).map((device) => [
        `${device.name} (${device.id})`,
        stateIn(exchange.after)(device).shown,
      ]);
      conversations[exchange.conversation] ??= [];
      conversations[exchange.conversation]?.push({
        after_message: exchange.messages.at(-1) ?? null,
        changes: exchange.steps.map(describeChange),
        states: Object.fromEntries(states),
      });
    }
  }
  return Array.from(conversations, (house = []) => ({
    house,
    units: 'brightness is out of 255, and volume_level out of 1',
  }));
}
