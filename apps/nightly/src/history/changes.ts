import { countOf, truncate } from '@rehearse/core';
import { flakyCases } from './flaky.js';
import { type NamedCase, type Night, type NightResults, playedIn, STATUS_WORDS } from './night.js';

const MOST_NAMED = 5;

/** What changed since the last night, one sentence each. An alarm that merely continues is not a change. */
export function changesOf(earlier: readonly Night[], tonight: Night): string[] {
  const before = earlier.at(-1)?.status;
  const isQuietStart = before === undefined && (tonight.status === 'passed' || tonight.status === 'skipped');
  const status =
    before === tonight.status || isQuietStart
      ? []
      : [`Now ${STATUS_WORDS[tonight.status]}${before ? `, after ${STATUS_WORDS[before]}` : ''}`];
  if (tonight.played === undefined) return status;

  const past = playedIn(earlier);
  const { alarming, failed, unjudged } = tonight.played;
  const noVerdict = new Set(unjudged);
  const flaky = flakyCases([...earlier, tonight]);
  const passingAgain = without(outstanding(past, 'failed'), failed, flaky).filter(({ id }) => !noVerdict.has(id));
  return [
    ...status,
    ...named('Newly failing', without(alarming, outstanding(past, 'alarming'))),
    ...named('No longer failing', passingAgain),
    ...named('Newly flaky', without(flaky, flakyCases(earlier))),
    ...modelChange(past, tonight.played),
  ];
}

/** Uses each case's last verdict, so that an outage does not count as fixing or breaking it. */
function outstanding(past: readonly NightResults[], list: 'failed' | 'alarming'): NamedCase[] {
  return past.reduce<NamedCase[]>((carried, night) => {
    const noVerdict = new Set(night.unjudged);
    return [...carried.filter(({ id }) => noVerdict.has(id)), ...night[list]];
  }, []);
}

/** One model name may be served by several builds at once, so it is no change if any of tonight's builds is known. */
function modelChange(past: readonly NightResults[], { target, models }: NightResults): string[] {
  const known = past.filter((night) => night.target === target && night.models.length > 0).map((night) => night.models);
  const last = known.at(-1);
  if (last === undefined || models.length === 0) return [];
  const isSame = models.every((model) => known.flat().includes(model)) && models.some((model) => last.includes(model));
  return isSame ? [] : [`The model behind ${target} changed from ${last.join(', ')} to ${models.join(', ')}`];
}

function without(cases: readonly NamedCase[], ...others: (readonly NamedCase[])[]): NamedCase[] {
  const ids = new Set(others.flat().map(({ id }) => id));
  return cases.filter(({ id }) => !ids.has(id));
}

function named(label: string, cases: readonly NamedCase[]): string[] {
  if (cases.length === 0) return [];
  const titles = cases.slice(0, MOST_NAMED).map(({ title }) => JSON.stringify(truncate(title, 100)));
  return [`${label} (${countOf(cases.length, 'case')}): ${titles.join(', ')}${cases.length > MOST_NAMED ? ', …' : ''}`];
}
