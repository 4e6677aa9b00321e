// The most memory that `score` takes on a large log, beside a run on a log of one conversation.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeAtomically } from '@rehearse/files';

const CLI = fileURLToPath(new URL('../../apps/cli/bin/rehearse.js', import.meta.url));
const REPORT_MEMORY = 'data:text/javascript,process.on("exit", () => console.log(process.resourceUsage().maxRSS))';
const MIB = 1024 * 1024;

function* logOf(count: number): Generator<string> {
  for (let index = 0; index < count; index++) {
    const minutes = 2 + (index % 500);
    const messages = [
      { role: 'system', content: `You run a kitchen. ${'Keep your answers short and plain. '.repeat(30)}` },
      { role: 'user', content: `Set a timer for ${minutes} minutes` },
      { role: 'assistant', tool_calls: [{ function: { name: 'set_timer', arguments: JSON.stringify({ minutes }) } }] },
      { role: 'tool', content: '{"success":true}' },
      { role: 'assistant', content: `Your timer is set for ${minutes} minutes.` },
    ];
    yield `${JSON.stringify({ id: `call-${index}`, messages })}\n`;
  }
}

const folder = mkdtempSync(join(tmpdir(), 'rehearse-bench-'));
try {
  for (const count of [1, Number(process.argv[2] ?? 100_000)]) {
    const log = join(folder, 'log.jsonl');
    writeAtomically(log, logOf(count));
    const args = ['--import', REPORT_MEMORY, CLI, 'score', log, '--rubric', 'task', '--quiet'];
    const kibibytes = Number(execFileSync(process.execPath, args, { cwd: folder, encoding: 'utf8' }));
    console.log(
      `${count} conversations, ${Math.round(statSync(log).size / MIB)} MiB of log: ${Math.round(kibibytes / 1024)} MiB at most`,
    );
  }
} finally {
  rmSync(folder, { recursive: true });
}
