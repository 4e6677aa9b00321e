import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseOrThrow, readDocument } from '@rehearse/corpus';
import { createMockModel, scriptSchema, startMockServer } from '@rehearse/mock-inference';
import { type RunOptions, readResults, run } from '@rehearse/platform';
import { ROOT, scratchFolder } from './cli.js';
import { freePort } from './live/service.js';

/** A copy of one of `examples/apps`, on a free port, into which a fault can be planted. */
export class ExampleApp {
  private constructor(private readonly folder: string) {}

  static async copy(name: string): Promise<ExampleApp> {
    const app = new ExampleApp(scratchFolder());
    cpSync(join(ROOT, 'examples/apps', name), app.folder, { recursive: true });
    symlinkSync(join(ROOT, 'examples/node_modules'), join(app.folder, 'node_modules'), 'junction');
    const config = join(app.folder, 'rehearse.config.yaml');
    writeFileSync(config, readFileSync(config, 'utf8').replace(/:878\d/, `:${await freePort()}`));
    return app;
  }

  edit(file: string, from: string, to: string): void {
    const text = readFileSync(join(this.folder, file), 'utf8');
    if (!text.includes(from)) throw new Error(`${file} does not hold ${from}`);
    writeFileSync(join(this.folder, file), text.replace(from, to));
  }

  /** Gives each case's status, or its error. */
  async play(mode: 'record' | 'replay', options: RunOptions = {}): Promise<string[]> {
    const { file } = await run({
      config: join(this.folder, 'rehearse.config.yaml'),
      outDir: join(this.folder, 'out'),
      appModel: 'openai:scripted',
      serveSettleMs: 0,
      [mode]: join(this.folder, 'model.json'),
      ...options,
    });
    return [...readResults(file).rows].map((row) => (row.unsafe ? 'unsafe' : (row.error?.message ?? row.status)));
  }

  /** Records the example's scripted model, which is gone by the time of the replay. */
  async recordScript(): Promise<string[]> {
    const script = parseOrThrow(scriptSchema, readDocument(join(this.folder, 'model.yaml')));
    const server = await startMockServer(createMockModel(script));
    return this.play('record', { baseUrl: `${server.url}/v1` }).finally(server.close);
  }
}
