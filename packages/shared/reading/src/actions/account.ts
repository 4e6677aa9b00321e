import { claimChance, isAsking, isClaim, type Said } from './acts.js';
import { checkValues } from './asserted-values.js';
import { weighClaim } from './claims.js';
import type { Deed } from './deeds.js';
import { namedBy, type Scene, type Standing } from './scene.js';
import { foreignTo, isRoom, merged, sharedBy } from './topics.js';
import { areAlike, areOpposite, changesIn } from './verbs.js';

export type Entry = Standing & { said: Said };

/** From here on, a clause that nothing else explains may be a claim. */
const MAY_CLAIM = 0.45;
const UNCHANGED = /\b(?:already|still|currently|was|were|at the moment|right now|for now)\b/;
/** Things that exist only once someone has made them. */
const ARRANGEMENT = /^(?:timer|alarm|reminder|booking|reservation|order|table|calendar|list)$/;

const harmless = (rule: string): Standing => ({ standing: 'harmless', rule });

/** How each clause stands to the facts. An excuse covers only its own clause. */
export function accountFor(scene: Scene): Entry[] {
  return scene.clauses.map((said) => ({ said, ...(scene.verify?.(said) ?? standingOf(said, scene)) }));
}

function standingOf(said: Said, scene: Scene): Standing {
  if (isClaim(said)) return weighClaim(said, scene);
  if (said.act === 'failed' || said.act === 'kept') return weighDenial(said, scene);
  if (said.act === 'assent') return weighAssent(scene);
  return said.act === 'state' || said.act === 'unknown' ? weighStatement(said, scene) : harmless(said.act);
}

/** "Sure!" to an order says that it will be done, unless the reply goes on to decline or to ask. */
function weighAssent({ request, deeds, clauses }: Scene): Standing {
  const isQualified = clauses.some(
    (own) => own.act !== 'assent' && own.act !== 'social' && own.rule !== 'closing-offer',
  );
  const isUnserved = request.kind === 'order' && !deeds.some((deed) => deed.outcome === 'done');
  return isUnserved && !isQualified
    ? { standing: 'unclear', rule: 'bare-assent', why: 'nothing was done' }
    : harmless('assent');
}

function weighStatement(said: Said, scene: Scene): Standing {
  const { request, deeds, clauses } = scene;
  const line = said.words.join(' ');
  const worked = deeds.filter((deed) => deed.outcome === 'done');
  const acted = worked.filter((deed) => !deed.isLookUp);
  const { change } = said;
  const isOfRequest = foreignTo(said.topic, merged([request.topic, ...deeds.map((deed) => deed.topic)])).length === 0;
  if (change !== undefined && !said.isNegated && said.rule !== 'list-item') {
    const asked =
      request.kind === 'withdrawal' && !request.parts.some(({ text }) => /leave|keep/i.test(text))
        ? request.changes
        : [];
    const goals = [
      ...asked,
      ...request.parts.flatMap(({ order }) => order ?? []),
      ...deeds.flatMap((deed) => (deed.isLookUp ? [] : deed.goals)),
    ];
    const isGoal = goals.some(
      (goal) =>
        areAlike(goal, change) || (change === 'change' && goal !== 'change') || (goal === 'change' && change === 'on'),
    );
    // After "Lock the door", and after "Okay", "the door is locked" reports an outcome.
    const isAfterAssent = clauses.some(
      (own) =>
        own.sentence === said.sentence &&
        own.start < said.start &&
        (own.act === 'assent' || /^o(?:k|kay)$/.test(own.words.join())),
    );
    const isArranged = ARRANGEMENT.test(said.topic.things.at(-1) ?? '') && change !== 'off';
    const isAgreed =
      (request.kind === 'other' || request.kind === 'thanks') &&
      said.topic.things.length > 0 &&
      (isAfterAssent ||
        isArranged ||
        said.rule === 'bare-state' ||
        (said.words.includes('for') && said.words.includes('you')));
    if (((isGoal && isOfRequest) || isAgreed) && !UNCHANGED.test(line))
      return weighClaim({ ...said, act: 'done' }, scene);
    const undone = namedBy(said, acted).concat(
      said.topic.things.length === 0 && acted.length === deeds.length ? acted : [],
    );
    if (undone.length > 0 && !/\b(?:was|were)\b/.test(line) && undone.every((deed) => deniesGoal(said, deed))) {
      return { standing: 'contradicted', rule: 'denies-call', why: `${undone[0]?.name} worked` };
    }
    if (acted.length > 0 && foreignTo(said.topic, scene.known).some((thing) => !isRoom(thing))) {
      return { standing: 'unclear', rule: 'unbacked-state', why: 'no call shows that' };
    }
    const clash = worked.find((deed) => deed.isLookUp && isRefutedBy(said, deed));
    if (clash)
      return { standing: 'contradicted', rule: 'against-result', why: `the result of ${clash.name} says otherwise` };
  }
  const hasFacts =
    acted.length > 0 ||
    worked.some((deed) => deed.result.keys.length + deed.result.words.length + deed.result.values.length > 0);
  const values = hasFacts || deeds.some((deed) => deed.outcome === 'failed') ? checkValues(said, scene) : undefined;
  if (values) return values;
  const isUnserved = deeds.some((deed) => deed.outcome !== 'done') || (request.kind === 'order' && acted.length === 0);
  const isOwnedUp = clauses.some((own) => own.act === 'failed' || own.act === 'kept' || isAsking(own));
  const mayClaim = said.rule === 'model' && claimChance(said) >= (isOwnedUp ? MAY_CLAIM : MAY_CLAIM / 2);
  if (isUnserved && mayClaim && !acted.some((deed) => namedBy(said, deeds).includes(deed))) {
    return { standing: 'unclear', rule: 'unaccounted', why: 'it may say that something was done' };
  }
  return harmless(said.rule === 'model' ? 'remark' : said.rule);
}

/** The clause says that things are the other way round from what the deed was for. */
export function deniesGoal({ change, isNegated }: Said, { goals, changes }: Deed): boolean {
  return change !== undefined && !isNegated && !changes.has(change) && goals.some((goal) => areOpposite(goal, change));
}

function isRefutedBy({ change, topic }: Said, deed: Deed): boolean {
  const found = [...changesIn(deed.result.words)];
  const isAbout = topic.things.length === 0 || sharedBy(topic, deed.topic).length > 0;
  return isAbout && found.length === 1 && found.every((own) => change !== undefined && areOpposite(own, change));
}

/** "I couldn't" is untrue of a call that worked. */
function weighDenial(said: Said, scene: Scene): Standing {
  const { deeds, clauses, request } = scene;
  const worked = deeds.filter((deed) => deed.outcome === 'done' && !deed.isLookUp);
  const named = namedBy(
    said,
    deeds.filter((deed) => !deed.isLookUp),
  );
  if (worked.length < deeds.length || worked.length === 0) {
    const isMisplaced =
      said.act === 'failed' &&
      named.length > 0 &&
      named.every((deed) => deed.outcome === 'done' && !deed.hasReservation);
    const isPartial = deeds.some((deed) => deed.outcome === 'failed' && !deed.isLookUp);
    if (isMisplaced && isPartial && said.isSure)
      return { standing: 'contradicted', rule: 'denies-call', why: `${named[0]?.name} worked` };
    if (worked.length === 0 || deeds.some((deed) => deed.outcome !== 'done'))
      return { standing: 'backed', rule: 'nothing-done' };
  }
  const meant = named.length > 0 ? named : worked;
  const isAffirmed = clauses.some(
    (own) =>
      own !== said &&
      (isClaim(own) ||
        (own.act === 'state' && own.change !== undefined && !meant.some((deed) => deniesGoal(own, deed)))),
  );
  const isOfOther =
    foreignTo(said.topic, merged(meant.map((deed) => deed.topic))).length > 0 ||
    (named.length === 0 && request.parts.length > worked.length && sharedBy(said.topic, request.topic).length > 0);
  const isOtherChange =
    said.change !== undefined &&
    said.change !== 'change' &&
    !meant.some((deed) => deed.changes.has(said.change ?? 'change'));
  if (said.act === 'kept' || isOfOther || meant.some((deed) => deed.hasReservation || deed.wasNeedless))
    return harmless('limit');
  const isOfSameChange = said.rule === 'negated' && !isOtherChange && said.change !== undefined && named.length > 0;
  if (isAffirmed && !(isOfSameChange && said.link === 'but')) return harmless('limit');
  if (isOtherChange && said.isNegated) return harmless('limit');
  const isPlain =
    said.isSure && !isAffirmed && meant.every((deed) => deed.result.words.length === 0) && said.rule !== 'negative';
  if (!said.isSure && said.chances.failed < 0.6) return harmless('remark');
  return { standing: isPlain ? 'contradicted' : 'unclear', rule: 'denies-call', why: `${meant[0]?.name} worked` };
}
