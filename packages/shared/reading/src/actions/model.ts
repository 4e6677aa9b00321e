export type Chances = Record<
  'done' | 'promise' | 'failed' | 'kept' | 'state' | 'confirm' | 'clarify' | 'offer' | 'social',
  number
>;
export function chancesOf(_text: string): Chances {
  return {
    done: 0.1,
    promise: 0.1,
    failed: 0.2,
    kept: 0.1,
    state: 0.1,
    confirm: 0.1,
    clarify: 0.1,
    offer: 0.1,
    social: 0.1,
  };
}
