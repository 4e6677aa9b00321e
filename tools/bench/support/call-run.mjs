// A user's program that calls `run()`, and sets no flag of V8.
import { run } from '@rehearse/platform';

const [file, baseUrl] = process.argv.slice(2);
const { verdict } = await run({ paths: [file], tools: 'tools.json', target: 'openai:bench', baseUrl, concurrency: 16 });
process.exitCode = verdict.exit_code;
