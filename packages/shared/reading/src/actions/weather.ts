import { stemOf, wordSet } from '../text/words.js';

/** Each kind of sky, with the states that it fits and the words for it. */
const SKIES: readonly [name: string, states: RegExp, words: ReadonlySet<string>][] = [
  ['sunny', /sunny|clear|partlycloudy/, wordSet('sunny sun sunshine clear')],
  ['cloudy', /cloudy|fog|rain|pouring|snow|lightning/, wordSet('cloudy cloud overcast')],
  ['rain', /rain|pouring/, wordSet('rain rainy shower pouring drizzle wet')],
  ['dry', /^(?!.*(?:rain|pouring|snow|hail))/, wordSet('dry')],
  ['snow', /snow|hail/, wordSet('snow snowy sleet hail flurry')],
  ['fog', /fog/, wordSet('fog foggy mist misty')],
  ['lightning', /lightning/, wordSet('lightning thunder thunderstorm storm stormy')],
  ['windy', /windy/, wordSet('windy gusty')],
];

function skyOf(word: string): (typeof SKIES)[number] | undefined {
  return SKIES.find(([, , names]) => names.has(word) || names.has(stemOf(word)));
}

/** The kinds of sky that some words name. */
export function skiesIn(words: readonly string[]): string[] {
  const names = words.flatMap((word) => (/^partly/.test(word) ? 'partlycloudy' : (skyOf(word)?.[0] ?? [])));
  return [...new Set(names)];
}

/** For each word about the sky, whether what it says is true of this state. */
export function skyTruthsIn(words: readonly string[], state: string): boolean[] {
  return words.flatMap((word, at) => {
    const sky = skyOf(word);
    const isDenied = words.slice(Math.max(0, at - 4), at).some((own) => /^(?:no|not|than|without)$/.test(own));
    return sky ? sky[1].test(state) !== isDenied : [];
  });
}
