import type { Section } from '@rehearse/core';
import { verdictOf } from '../src/content/facts.js';
import { followAddress } from './address.js';
import { caseBrowser } from './cases/browser.js';
import { sectionLinks } from './cases/groups.js';
import { caseList } from './cases/list.js';
import { comparisonView } from './comparison.js';
import { report, rows, targets } from './data.js';
import { html, section } from './dom.js';
import { exhibitGrid } from './exhibits/exhibit.js';
import { header } from './header.js';
import { overview } from './overview.js';
import { reviewSection } from './review/queue.js';
import { onJudgedAgain } from './review/rulings.js';
import { differencesView } from './targets.js';
import { trendView } from './trend.js';

const UNSAFE_PAGE = 10;

/** "voice-commands (openai:gpt-4.1)" becomes "Voice commands (openai:gpt-4.1)". */
function headingFor({ title, domain = '' }: Section): string {
  const words = title.replace(domain, () => domain.replaceAll('-', ' '));
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function exhibitSections(isOfDomain: boolean): (HTMLElement | false)[] {
  return report.sections.map(
    (given, index) =>
      (given.domain !== undefined) === isOfDomain &&
      section(
        `section-${index}`,
        headingFor(given),
        exhibitGrid(given.exhibits, { linksOf: (exhibit) => sectionLinks(given, exhibit) }),
      ),
  );
}

const review = reviewSection();
const main = html('main', { id: 'top' }, review);

/** The review section is not redrawn, so that a new verdict does not interrupt someone who is ruling. */
function draw(): void {
  const { comparison, trend = [], verdict } = report;
  const unsafe = rows.filter((row) => row.unsafe);
  const above =
    unsafe.length > 0 ? [section('unsafe', 'Unsafe actions', caseList(unsafe, 'open-unsafe', UNSAFE_PAGE))] : [];
  const below = [
    comparison && section('baseline', 'Against the baseline', comparisonView(comparison)),
    trend.length > 1 && section('trend', 'Trend', trendView(trend)),
    targets().length > 1 && section('differences', 'Where the targets differ', differencesView()),
    ...exhibitSections(false),
    section('cases', 'Cases', caseBrowser()),
    ...exhibitSections(true),
  ].filter((made) => made instanceof HTMLElement);

  for (const old of [...main.children]) if (old !== review) old.remove();
  main.prepend(overview(), ...above);
  main.append(...below);
  document.querySelector('header')?.remove();
  main.before(header([...above, ...(review ? [review] : []), ...below]));
  document.title = `${verdictOf(verdict.exit_code).word}: ${verdict.message} · Rehearse`;
}

/** Keeps the control that has the focus where it is on the screen. */
function drawAgain(): void {
  const name = document.activeElement?.getAttribute('data-focus');
  const within = document.activeElement?.closest('section')?.id;
  const find = (): HTMLElement | null | undefined =>
    document.getElementById(within ?? '')?.querySelector(`[data-focus="${CSS.escape(name ?? '')}"]`);
  const [top, scrolled] = [find()?.getBoundingClientRect().top, scrollY];
  draw();
  const again = find();
  again?.focus({ preventScroll: true });
  if (again && top !== undefined) scrollBy(0, again.getBoundingClientRect().top - top);
  else scrollTo(0, scrolled);
}

document.querySelector('#summary')?.replaceWith(main);
draw();
onJudgedAgain(drawAgain);
followAddress();
