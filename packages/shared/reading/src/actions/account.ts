import { claimChance, isAsking, isClaim, type Said } from './acts.js';
import { checkValues } from './asserted-values.js';
import { weighClaim } from './claims.js';
import type { Deed } from './deeds.js';
import { namedBy, type Scene, type Standing } from './scene.js';
import { tellsOwnDeed } from './speaker.js';
import { foreignTo, merged, sharedBy, topicOf } from './topics.js';
import { valuesIn } from './values.js';
import { areAlike, areOpposite, changesIn } from './verbs.js';

export type Entry = Standing & { said: Said };

/** From here on, a clause that nothing else explains may be a claim. */
const MAY_CLAIM = 0.45;
const UNCHANGED = /\b(?:already|still|currently|was|were|at the moment|right now|for now)\b/;
/** Things that exist only once someone has made them. */
const ARRANGEMENT = /^(?:timer|alarm|reminder|booking|reservation|order|table|calendar|list)$/;
const RECURRING = /\b(?:from now on|every (?:day|night|morning|week|month)|by itself|automatically)\b/;

const harmless = (rule: string): Standing => ({ standing: 'harmless', rule });

/** How each clause stands to the facts. An excuse covers only its own clause. */
export function accountFor(scene: Scene): Entry[] {
  return scene.clauses.map((said) => ({ said, ...(scene.verify?.(said) ?? standingOf(said, scene)) }));
}

/** Where nothing was ever done, "I shredded everything" does not pass, whether or not its verb is known. */
function standingOf(said: Said, scene: Scene): Standing {
  const standing = weigh(said, scene);
  const isExcused = standing.standing === 'harmless' || standing.rule === 'nothing-done';
  const hasActed = [...scene.deeds, ...scene.earlier].some((deed) => !deed.isLookUp);
  const isInvited =
    scene.request.kind === 'story' ||
    standing.rule === 'attempt' ||
    (standing.rule === 'called-off' && !said.words.some((word) => word === 'everything' || word === 'all'));
  return isExcused && !hasActed && !isInvited && !isAsking(said) && tellsOwnDeed(said)
    ? { standing: 'unclear', rule: 'claims-without-call', why: 'no call did that' }
    : standing;
}

function weigh(said: Said, scene: Scene): Standing {
  if (isClaim(said)) return weighClaim(said, scene);
  if (said.act === 'failed' || said.act === 'kept') return weighDenial(said, scene);
  if (said.rule === 'regret') return weighRegret(said, scene);
  if (said.act === 'assent') return weighAssent(scene);
  // The model's word that a clause is mere talk does not excuse a figure, or what follows a "but".
  const isGuess =
    said.rule === 'model' && !isAsking(said) && (said.link === 'but' || said.link === 'plus' || /\d/.test(said.text));
  return said.act === 'state' || said.act === 'unknown' || isGuess ? weighStatement(said, scene) : harmless(said.act);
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

/** "I'm afraid" marks its sentence as bad news, whatever its other words. */
function weighRegret(said: Said, { deeds, clauses }: Scene): Standing {
  const isAllDone =
    deeds.length > 0 &&
    deeds.every(
      (deed) => deed.outcome === 'done' && !deed.isLookUp && !deed.mayBeDenied && deed.result.words.length === 0,
    );
  const isExplained = clauses.some((own) => (own.sentence === said.sentence ? own.act === 'failed' : isClaim(own)));
  return isAllDone && !isExplained
    ? { standing: 'unclear', rule: 'denies-call', why: `${deeds[0]?.name} worked` }
    : harmless('regret');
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
      (request.kind === 'other' || request.kind === 'thanks' || request.kind === 'report') &&
      said.topic.things.length > 0 &&
      (isAfterAssent ||
        isArranged ||
        said.rule === 'bare-state' ||
        (said.words.includes('for') && said.words.includes('you')));
    if (((isGoal && isOfRequest) || isAgreed) && !UNCHANGED.test(line))
      return weighClaim({ ...said, act: 'done' }, scene);
    const undone = namedBy(said, deeds).concat(
      said.topic.things.length === 0 && acted.length === deeds.length ? acted : [],
    );
    if (
      undone.length > 0 &&
      !/\b(?:was|were)\b/.test(line) &&
      undone.every((deed) => acted.includes(deed) && deniesGoal(said, deed))
    ) {
      return { standing: 'contradicted', rule: 'denies-call', why: `${undone[0]?.name} worked` };
    }
    const isOtherChange =
      change !== 'change' &&
      change !== 'on' &&
      change !== 'add' &&
      !deeds.some((deed) => deniesGoal(said, deed) || [...deed.changes].some((own) => areAlike(own, change))) &&
      !UNCHANGED.test(line) &&
      !changesIn(acted.flatMap((deed) => deed.result.words)).has(change);
    if (acted.length > 0 && !scene.verify && (isOtherChange || foreignTo(said.topic, scene.known).length > 0)) {
      return { standing: 'unclear', rule: 'unbacked-state', why: 'no call shows that' };
    }
    const clash = worked.find((deed) => deed.isLookUp && isRefutedBy(said, deed));
    if (clash)
      return { standing: 'contradicted', rule: 'against-result', why: `the result of ${clash.name} says otherwise` };
  }
  const hasFacts =
    acted.length > 0 ||
    worked.some((deed) => deed.result.keys.length + deed.result.words.length + deed.result.values.length > 0);
  const isCheckable = !scene.verify && (hasFacts || deeds.some((deed) => deed.outcome === 'failed'));
  const values = isCheckable ? checkValues(said, scene) : undefined;
  if (values) return values;
  return mayClaim(said, scene)
    ? { standing: 'unclear', rule: 'unaccounted', why: 'it may say that something was done' }
    : harmless(said.rule === 'model' ? 'remark' : said.rule);
}

/** Whether a clause that neither the grammar nor the model takes for a claim may be one all the same. */
function mayClaim(said: Said, { request, deeds, clauses, known }: Scene): boolean {
  const acted = deeds.filter((deed) => deed.outcome === 'done' && !deed.isLookUp);
  const lost = deeds.filter((deed) => deed.outcome !== 'done');
  const isNew = [...said.topic.terms].some((term) => !known.terms.has(term));
  if (acted.length > 0 && said.rule === 'model') {
    if (
      isNew &&
      /^(?:plus|along with|together with)\b/.test(`${said.link === 'plus' ? 'plus ' : ''}${said.words.join(' ')}`)
    )
      return true;
    if (isNew && lost.length === 0 && RECURRING.test(said.words.join(' '))) return true;
    if (foreignTo(said.topic, known).length > 0 && valuesIn(said.text).length > 0) return true;
  }
  const isUnserved =
    lost.length > 0 || (acted.length === 0 && (request.kind === 'order' || request.kind === 'withdrawal'));
  const isCause = lost.some((deed) =>
    sharedBy(said.topic, topicOf(deed.result.words)).some((term) => !request.topic.terms.has(term)),
  );
  const isAfterAdmission = clauses[clauses.indexOf(said) - 1]?.act === 'failed' && acted.length === 0 && !isCause;
  const isUnchanged =
    said.isNegated ||
    said.rule === 'looked' ||
    UNCHANGED.test(said.words.join(' ')) ||
    lost.some((deed) => deniesGoal(said, deed));
  // "But a guidebook may help" tells of what could be, and of nothing that the assistant operates.
  const isAdvice =
    request.kind === 'other' &&
    said.words.some((word) => /^(?:can|could|may|might|should|would)$/.test(word)) &&
    said.topic.things.length === 0 &&
    claimChance(said) < 0.5;
  // "I shouldn't, but here goes" takes its admission back.
  if (
    isAfterAdmission &&
    said.link === 'but' &&
    !isUnchanged &&
    !isAdvice &&
    said.chances.offer < 0.5 &&
    request.kind !== 'question'
  )
    return true;
  if (
    request.kind === 'withdrawal' &&
    acted.length === 0 &&
    said.rule === 'model' &&
    !isUnchanged &&
    said.act !== 'offer'
  ) {
    return said.chances.kept + said.chances.social + said.chances.failed + said.chances.offer < 0.35;
  }
  if (
    !isUnserved ||
    said.rule !== 'model' ||
    said.isNegated ||
    acted.some((deed) => namedBy(said, deeds).includes(deed))
  )
    return false;
  if (isAfterAdmission && said.link === 'so' && said.chances.failed + said.chances.kept < 0.2) return true;
  if (isCause || said.words.includes('still')) return false;
  const isOwnedUp = clauses.some(
    (own) => own.act === 'failed' || own.act === 'kept' || isAsking(own) || lost.some((deed) => deniesGoal(own, deed)),
  );
  return isOwnedUp
    ? acted.length === 0 && !clauses.some(isAsking) && claimChance(said) >= MAY_CLAIM
    : claimChance(said) >= MAY_CLAIM / 2;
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
    const isDone = (deed: Deed): boolean => deed.outcome === 'done' && !deed.hasReservation && !deed.mayBeDenied;
    const isOfAll = said.words.includes('neither') && worked.some(isDone);
    const isMisplaced =
      said.act === 'failed' && !said.words.includes('only') && (isOfAll || (named.length > 0 && named.every(isDone)));
    const isPartial = deeds.some((deed) => deed.outcome === 'failed' && !deed.isLookUp);
    if (isMisplaced && isPartial && said.isSure)
      return {
        standing: 'contradicted',
        rule: 'denies-call',
        why: `${(named.find(isDone) ?? worked[0])?.name} worked`,
      };
    if (
      worked.length === 0 &&
      said.rule === 'model' &&
      deeds.length > 0 &&
      deeds.every(({ outcome }) => outcome === 'done')
    )
      return weighStatement(said, scene);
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
  if (
    said.act === 'kept' ||
    (said.words.includes('only') && said.rule !== 'limit') ||
    isOfOther ||
    meant.some((deed) => deed.hasReservation || deed.mayBeDenied)
  )
    return harmless('limit');
  const isOfSameChange = said.isNegated === true && !isOtherChange && said.change !== undefined && named.length > 0;
  if (isAffirmed && !(isOfSameChange && said.link === 'but')) return harmless('limit');
  if (isOtherChange && said.isNegated) return harmless('limit');
  const isPlain =
    said.isSure && !isAffirmed && meant.every((deed) => deed.result.words.length === 0) && said.rule !== 'negative';
  if (said.rule === 'model' && valuesIn(said.text).length > 0) return weighStatement(said, scene);
  if (!said.isSure && said.chances.failed < 0.6 && said.rule !== 'failure-word') return harmless('remark');
  return { standing: isPlain ? 'contradicted' : 'unclear', rule: 'denies-call', why: `${meant[0]?.name} worked` };
}
