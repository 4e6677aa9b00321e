import { stemOf, wordSet } from '../text/words.js';

/** Words of grammar. */
const FUNCTION_WORDS: ReadonlySet<string> = wordSet(`
  a about above after again against ago all almost along already also although always am among an and another any anyone
  anything anyway are around as at away back be because been before being between both but by can cannot
  could did do does doing done down during each either else enough even ever every
  everyone everything few for from had has have having he her here hers herself him himself his
  how however i if in into is it its itself just least less let many may maybe me might mine more most much must
  my myself neither never no nor not nothing now of off often on once one only onto or other others our ours ourselves
  out over own perhaps quite rather really same shall she should since so some someone something sometimes
  still such than that the their theirs them themselves then there these they this those though through to too under
  until up upon us very was we were what whatever when whenever where whether which while who whom whose
  why will with within without would yet you your yours yourself`);

/** Conversational filler, which says nothing about the topic. */
const SMALL_TALK: ReadonlySet<string> = wordSet(`
  actually ah alright bit called came come comes cool course feel feeling felt fine get gets getting give go goes going
  gone gonna good got great guess ha haha hear heard hello hey hi hm hmm huh indeed interesting kind knew know like
  liked little lol look lot lots love made make makes making mean mention mentioned mhm mm mmm named need nice oh ok
  okay please pretty put right said saw say saying says see seem seems share shared sharing sorry sort sound sounds sure
  take talk talked talking tell telling thank thanks thing things think thought time told took uh um understand used
  want wanted wanna way well went wow yeah yep yes`);

/** Synonyms, so that "Mum" matches "your mother". Each maps to the first word of its group. */
const SAME: ReadonlyMap<string, string> = new Map(
  `mother mum mom mam mama mummy mommy, father dad papa daddy, grandmother grandma gran granny nana nan,
   grandfather grandpa grandad granddad, child children kid kids, grandchild grandchildren grandkids, house home,
   wedding married marry marriage, job work worked working career, die died dies dying death dead, dog puppy pup,
   cat kitten, sing sang sung song songs singer, teach taught teacher, meet met, buy bought, sell sold, build built,
   grow grew grown childhood, write wrote written, drive drove driven, swim swam, run ran, lose lost loss,
   leave left, keep kept,
   catch caught, fly flew flown, ride rode, eat ate, sleep slept, sit sat, win won, wife wives, bicycle bike,
   sea ocean seaside coast shore beach, film movie movies films, doctor gp physician,
   lonely alone loneliness, baker bakery`
    .split(',')
    .flatMap((group) => {
      const words = group.trim().split(/\s+/);
      return words.map((word): [string, string] => [word, words[0] ?? word]);
    }),
);

/** The stem of a topic word, such as "garden". Undefined for a function word or small talk. */
export function topicOf(word: string): string | undefined {
  if (word.length < 2 || FUNCTION_WORDS.has(word) || SMALL_TALK.has(word)) return undefined;
  return stemOf(SAME.get(word) ?? word);
}

export function topicsOf(words: readonly string[]): Set<string> {
  return new Set(words.flatMap((word) => topicOf(word) ?? []));
}

export function countShared(topics: ReadonlySet<string>, others: ReadonlySet<string>): number {
  let shared = 0;
  for (const topic of topics) if (others.has(topic)) shared++;
  return shared;
}

/** Every run of `length` words, each joined by spaces. */
export function runsOf(words: readonly string[], length: number): string[] {
  return words.slice(length - 1).map((_, start) => words.slice(start, start + length).join(' '));
}
