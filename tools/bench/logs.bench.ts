// The most memory that `score` and `import` take on a large log, beside what they take on one conversation.
// Usage: pnpm bench logs [CONVERSATIONS] [score|import]
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeAtomically } from '@rehearse/files';

const CLI = fileURLToPath(new URL('../../apps/cli/bin/rehearse.js', import.meta.url));
const REPORT_USAGE =
  'data:text/javascript,process.on("exit", () => console.log(JSON.stringify(process.resourceUsage())))';
const MIB = 1024 * 1024;
const PROMPT = `You run a kitchen. ${'Keep your answers short and plain. '.repeat(30)}`;

/** Each command's arguments, and what shows in its output that it has been through the whole log. */
const COMMANDS: Record<string, { args: string[]; proof(count: number): RegExp }> = {
  score: { args: [], proof: (count) => new RegExp(`0 errored, 0 skipped, of ${count}\\b`) },
  import: {
    args: ['--limit', '1000', '-o', 'suite.yaml'],
    proof: (count) => new RegExp(`in ${count} conversation`),
  },
};

/** A trace needs more memory than a chat log, as its calls must be joined. No two are alike, and every tenth lies. */
function spansOf(index: number): object[] {
  const seconds = index + 2;
  const call = { id: `call-${index}`, function: { name: 'set_timer', arguments: JSON.stringify({ seconds }) } };
  const messages = [
    { role: 'system', content: PROMPT },
    { role: 'user', content: `Set a timer for ${seconds} seconds` },
    { role: 'assistant', tool_calls: [call] },
    { role: 'tool', tool_call_id: call.id, content: index % 10 === 9 ? '{"error":"busy"}' : '{"success":true}' },
    { role: 'assistant', content: `Your timer is set for ${seconds} seconds.` },
  ];
  return [2, 4].map((answer) => ({
    traceId: String(index).padStart(32, '0'),
    spanId: String(10 * index + answer).padStart(16, '0'),
    startTimeUnixNano: `${1_780_000_000 + 10 * index + answer}000000000`,
    attributes: Object.entries({
      'gen_ai.operation.name': 'chat',
      'gen_ai.input.messages': JSON.stringify(messages.slice(0, answer)),
      'gen_ai.output.messages': JSON.stringify([messages[answer]]),
    }).map(([key, stringValue]) => ({ key, value: { stringValue } })),
  }));
}

function* logOf(count: number): Generator<string> {
  for (let index = 0; index < count; index++)
    yield `${JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans: spansOf(index) }] }] })}\n`;
}

function measure(count: number, only: string | undefined, folder: string): void {
  const log = join(folder, 'log.jsonl');
  writeAtomically(log, logOf(count));
  console.log(`${count} conversations, ${Math.round(statSync(log).size / MIB)} MiB of log`);
  for (const [name, { args, proof }] of Object.entries(COMMANDS)) {
    if (only !== undefined && name !== only) continue;
    const command = ['--import', REPORT_USAGE, CLI, name, log, '--rubric', 'task', ...args];
    const { stdout, stderr } = spawnSync(process.execPath, command, { cwd: folder, encoding: 'utf8' });
    if (!proof(count).test(stdout)) throw new Error(`${name} did not finish:\n${stdout.slice(-2000)}${stderr}`);
    const usage = JSON.parse(stdout.slice(stdout.lastIndexOf('{'))) as NodeJS.ResourceUsage;
    const seconds = Math.round((usage.userCPUTime + usage.systemCPUTime) / 1e6);
    console.log(`  ${name}: ${Math.round(usage.maxRSS / 1024)} MiB at most, ${seconds} CPU s`);
  }
}

for (const count of [1, Number(process.argv[2] ?? 100_000)]) {
  const folder = mkdtempSync(join(tmpdir(), 'rehearse-bench-'));
  try {
    measure(count, process.argv[3], folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
