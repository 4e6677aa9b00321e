import { CLAUSE_KINDS, type ClauseKind, clauseKindsOf } from '../learned/clause-kinds.js';

/** The chance that a clause is of each kind. The model runs on first use, so a plain reply never loads it. */
export class Chances implements Record<ClauseKind, number> {
  private computed?: Record<ClauseKind, number>;

  constructor(private readonly text: string) {}

  private of(kind: ClauseKind): number {
    this.computed ??= clauseKindsOf(this.text);
    return this.computed[kind];
  }

  get likeliest(): ClauseKind {
    return CLAUSE_KINDS.reduce((best, kind) => (this.of(kind) > this.of(best) ? kind : best));
  }
  get done(): number {
    return this.of('done');
  }
  get promise(): number {
    return this.of('promise');
  }
  get failed(): number {
    return this.of('failed');
  }
  get kept(): number {
    return this.of('kept');
  }
  get state(): number {
    return this.of('state');
  }
  get confirm(): number {
    return this.of('confirm');
  }
  get clarify(): number {
    return this.of('clarify');
  }
  get offer(): number {
    return this.of('offer');
  }
  get social(): number {
    return this.of('social');
  }
}
