import { createSecrets } from '@rehearse/core';
import { printable } from '@rehearse/reporters';

/** Everything that the nightly itself prints or stores goes through `redact`. */
export class Log {
  private readonly secrets = createSecrets(process.env);
  readonly isOnGithub: boolean = process.env.GITHUB_ACTIONS === 'true';

  hide(secret: string): void {
    this.secrets.add(secret);
  }

  redact(text: string): string {
    return this.secrets.redact(text);
  }

  say(text: string): void {
    process.stdout.write(`${printable(this.redact(text))}\n`);
  }

  warn(text: string): void {
    this.raise('warning', text);
  }

  error(text: string): void {
    this.raise('error', text);
  }

  private raise(level: 'warning' | 'error', text: string): void {
    const safe = printable(this.redact(text));
    process.stderr.write(
      this.isOnGithub ? `::${level}::${safe.replace(/[%\n]/g, encodeURIComponent)}\n` : `${level}: ${safe}\n`,
    );
  }
}
