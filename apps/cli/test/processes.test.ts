// Other tests call the commands in process. Here each one starts from nothing, prints its result and exits.
import { expect, it } from 'vitest';
import { timerProject } from './project.js';

const LOG = JSON.stringify({
  messages: [
    { role: 'user', content: 'Timer for 5 seconds' },
    {
      role: 'assistant',
      tool_calls: [{ id: 'a', type: 'function', function: { name: 'set_timer', arguments: '{"seconds":5}' } }],
    },
    { role: 'tool', tool_call_id: 'a', content: '{"ok":true}' },
    { role: 'assistant', content: 'The timer is set.' },
  ],
});

it.each([
  ['validate', 'Valid: 1 case'],
  ['audit', '1 case'],
  ['compare base.json base.json', 'No regression'],
  ['merge base.json -o all.json', '1 of 1 case passed'],
  ['report base.json -o report.md', 'report.md'],
  ['init voice-commands starter', 'starter'],
  ['score log.jsonl --rubric task', 'PASS'],
  ['import log.jsonl --rubric task -o imported.yaml', 'imported.yaml'],
])('"%s" works in a process of its own', async (command, shown) => {
  const { run, launch } = timerProject(1, { 'log.jsonl': `${LOG}\n` });
  if (command.includes('base.json')) await run('run -o base.json');
  const { code, stdout, stderr } = await launch(command).ended;
  expect([code, stdout + stderr]).toEqual([0, expect.stringContaining(shown)]);
});
