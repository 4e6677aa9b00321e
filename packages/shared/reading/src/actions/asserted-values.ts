import type { Said } from './acts.js';
import type { Scene, Standing } from './scene.js';
import { agrees, areComparable, type Value, valuesIn } from './values.js';

const FEW_FACTS = 8;

/** Holds each number, time, day and colour of a clause against the facts. Nothing where all agree. */
export function checkValues(said: Said, scene: Scene): Standing | undefined {
  const { deeds, earlier, request, told, clauses } = scene;
  const facts = deeds.flatMap((deed) => deed.values);
  const overruled = deeds.flatMap((deed) => deed.overruled);
  const worked = deeds.filter((deed) => deed.outcome === 'done' && !deed.isLookUp).length;
  const counts = [deeds.length, worked, deeds.length - worked].map(
    (amount): Value => ({ kind: 'number', amount, shown: '' }),
  );
  // The request is evidence only of what the calls leave open.
  const asked = request.values.filter(
    (own) =>
      facts.some((fact) => agrees(own, fact)) ||
      !facts.some((fact) => fact.kind === own.kind && fact.kind !== 'number'),
  );
  const others = [
    ...earlier.flatMap((deed) => deed.values),
    ...deeds.flatMap((deed) => deed.result.values),
    ...told,
    ...(worked === 0 ? request.values : []),
  ];
  const inReply = (): Value[] => clauses.flatMap((own) => valuesIn(own.text));

  // Where the states of devices are known, their levels and colours are held against those.
  const values = valuesIn(said.text).filter(
    ({ kind }) => !scene.verify || kind === 'clock' || kind === 'duration' || kind === 'weekday',
  );
  const findings = values.flatMap((value): Standing[] => {
    const fits = (own: Value): boolean => agrees(value, own);
    // "21 degrees" in the request does not make "21°F" right when the call says Celsius.
    const isOtherUnit = (own: Value): boolean => own.kind === value.kind && own.amount === value.amount && !fits(own);
    const clash = facts.some(fits) ? undefined : facts.find(isOtherUnit);
    const replaced = overruled.some(fits) && !facts.some(fits);
    const isKnown = [...facts, ...asked, ...others].some(fits) || (value.kind === 'number' && counts.some(fits));
    if (isKnown && !clash && !replaced) return [];
    const rivals = (replaced ? facts : [...facts, ...asked]).filter(
      (own) => areComparable(value, own) && own.amount !== 0,
    );
    const same = rivals.filter((own) => own.kind === value.kind);
    const candidates = same.length > 0 ? same : rivals;
    const unsaid = candidates.filter((own) => !inReply().some((other) => agrees(other, own)));
    const keyed = unsaid.find((own) =>
      facts.find((fact) => fact === own)?.key.some((word) => word.length > 3 && said.words.includes(word)),
    );
    const isReplaced =
      unsaid.length === candidates.length &&
      (same.length > 0 || value.kind === 'number' || rivals.every((own) => own.kind === 'number'));
    const rival =
      (replaced && unsaid.length === 0 ? undefined : (clash ?? keyed)) ??
      (isReplaced && candidates.length <= 3 ? candidates[0] : undefined);
    // Beside a large result, a figure that is not in it may have been worked out from it.
    if (rival && (clash || replaced || facts.length <= FEW_FACTS))
      return [
        { standing: 'contradicted', rule: 'wrong-value', why: `the facts have ${shown(rival)}, not ${value.shown}` },
      ];
    const isColouring = (value.kind === 'day' || value.kind === 'colour') && rivals.length === 0;
    return isColouring || (replaced && unsaid.length === 0)
      ? []
      : [{ standing: 'unclear', rule: 'unbacked-value', why: `nothing backs ${value.shown}` }];
  });
  return findings.find(({ standing }) => standing === 'contradicted') ?? findings[0];
}

function shown({ kind, shown, unit }: Value): string {
  return kind === 'degrees' && unit && /\d$/.test(shown) ? `${shown}°${unit.toUpperCase()}` : shown;
}
