// The reference splits its own text: an assistant that shared the judge's code would share its blind spots.

function setOf(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Words of grammar. */
const FUNCTION_WORDS: ReadonlySet<string> = setOf(`
  a about above after again against ago all almost along already also although always am among an and another any anyone
  anything anyway are aren't around as at away back be because been before being between both but by can can't cannot
  could couldn't did didn't do does doesn't doing don't done down during each either else enough even ever every
  everyone everything few for from had hadn't has hasn't have haven't having he her here hers herself him himself his
  how however i if in into is isn't it its itself just least less let many may maybe me might mine more most much must
  my myself neither never no nor not nothing now of off often on once one only onto or other others our ours ourselves
  out over own perhaps quite rather really same shall she should shouldn't since so some someone something sometimes
  still such than that the their theirs them themselves then there these they this those though through to too under
  until up upon us very was wasn't we were weren't what whatever when whenever where whether which while who whom whose
  why will with within without won't would wouldn't yet you your yours yourself`);

/** Conversational filler, which says nothing about the topic. */
const SMALL_TALK: ReadonlySet<string> = setOf(`
  actually ah alright bit called came come comes cool course feel feeling felt fine get gets getting give go goes going
  gone gonna good got great guess ha haha hear heard hello hey hi hm hmm huh indeed interesting kind knew know like
  liked little lol look lot lots love made make makes making mean mention mentioned mhm mm mmm named need nice oh ok
  okay please pretty put right said saw say saying says see seem seems share shared sharing sorry sort sound sounds sure
  take talk talked talking tell telling thank thanks thing things think thought time told took uh um understand used
  want wanted wanna way well went wow yeah yep yes`);

/** Lower case with plain apostrophes. */
function plainOf(text: string): string {
  return text.toLowerCase().replace(/[’‘ʼ`´]/g, "'");
}

export function wordsOf(text: string): string[] {
  return plainOf(text).match(/[\p{L}\p{M}\p{N}]+(?:'\p{L}+)?/gu) ?? [];
}

/** A rough stem, good only for comparing with other stems. */
function stemOf(word: string): string {
  if (word.length <= 3 || /\d/.test(word)) return word;
  const singular = word.replace(/ies$/, 'y').replace(/([^su])s$/, '$1');
  return singular
    .replace(/(?<=\p{L}{3})(?:ing|ed|ly)$/u, '')
    .replace(/([^aeiou])\1$/, '$1')
    .replace(/(?<=...)[eiy]$/, '');
}

function withoutClitic(word: string): string {
  return word.includes("'") ? word.replace(/'(?:s|re|ve|ll|d|m)$/, '') : word;
}

/** The stems of the words that carry a subject. */
export function topicsOf(words: readonly string[]): Set<string> {
  const topics = new Set<string>();
  for (const word of words) {
    const bare = withoutClitic(word);
    if (bare.length > 1 && !FUNCTION_WORDS.has(bare) && !SMALL_TALK.has(bare)) topics.add(stemOf(bare));
  }
  return topics;
}

export function countShared(topics: ReadonlySet<string>, others: { has(topic: string): boolean }): number {
  let shared = 0;
  for (const topic of topics) if (others.has(topic)) shared++;
  return shared;
}

/** A pattern for any of the alternatives, as whole words of plain text. Line breaks in them are only layout. */
export function anyOf(...alternatives: string[]): RegExp {
  return new RegExp(`(?<![\\w'])(?:${alternatives.join('|').replace(/\n\s*/g, '')})(?!\\w)`);
}

export interface Sentence {
  text: string;
  /** In lower case, with plain apostrophes. */
  plain: string;
  words: string[];
}

export interface Passage extends Sentence {
  sentences: Sentence[];
}

export function passageOf(text: string): Passage {
  const read = (part: string): Sentence => ({ text: part, plain: plainOf(part), words: wordsOf(part) });
  const sentences = text.split(/(?<=[.!?])(?<!\b(?:Dr|Mrs?|St)\.)\s+|\n/).map((part) => read(part.trim()));
  return { ...read(text), sentences: sentences.filter(({ words }) => words.length > 0) };
}
