// The view is kept in the address, as `#SECTION&name=value&...`.

export type Fields = Record<string, string | readonly string[] | undefined>;

/** `isArrival` is set after a link, Back or a reload, when the page should also scroll to what the address names. */
type Listener = (isArrival: boolean) => void;

const listeners = new Map<string, Listener>();

function fields(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

export function field(name: string): string {
  return fields().get(name) ?? '';
}

export function fieldValues(name: string): string[] {
  return fields().getAll(name).filter(Boolean);
}

export function currentSection(): string {
  return /^#([\w-]+)(?:&|$)/.exec(location.hash)?.[1] ?? '';
}

function addressOf(section: string, given: Fields = {}): string {
  const pairs = Object.entries(given).flatMap(([name, values]) =>
    [values ?? []].flat().flatMap((value) => (value === '' ? [] : [[name, value]])),
  );
  return `#${[section, String(new URLSearchParams(pairs))].filter(Boolean).join('&')}`;
}

/** The present address with some fields changed. Undefined removes one. */
export function amended(changes: Fields, section: string = currentSection()): string {
  const kept = Object.fromEntries([...fields().keys()].map((name) => [name, fieldValues(name)]));
  return addressOf(section, { ...kept, ...changes });
}

/** Records a change that was made on the page. With `replace`, Back does not stop at the view before it. */
export function record(address: string, how: 'push' | 'replace'): void {
  if (address === location.hash) return;
  try {
    history[how === 'push' ? 'pushState' : 'replaceState'](null, '', address);
  } catch {
    // Safari refuses more than 100 changes in 10 seconds, as when a slider is dragged.
    return;
  }
  announce(false);
}

/** A view that is drawn again replaces its listener, which has the same name. */
export function onAddress(name: string, listener: Listener): void {
  listeners.set(name, listener);
}

function announce(isArrival: boolean): void {
  if (isArrival) document.getElementById(currentSection())?.scrollIntoView();
  for (const listener of listeners.values()) listener(isArrival);
}

export function followAddress(): void {
  addEventListener('hashchange', () => announce(true));
  // A link to the present address fires no event.
  addEventListener('click', ({ target, defaultPrevented }) => {
    const link = target instanceof Element ? target.closest('a') : null;
    if (!defaultPrevented && link?.getAttribute('href') === location.hash) announce(true);
  });
  announce(true);
}

export function linkToCases(filters: Fields = {}): string {
  return addressOf('cases', filters);
}

export function linkToCase(id: string, more: Fields = {}): string {
  return addressOf('', { case: id, ...more });
}
