// The floor: the same requests over node:http with keep-alive, each reply parsed and checked, and nothing kept.
import { readFileSync } from 'node:fs';
import http from 'node:http';

const [url, size, concurrency] = process.argv.slice(2);
const tools = JSON.parse(readFileSync('tools.json', 'utf8'));
const options = {
  method: 'POST',
  agent: new http.Agent({ keepAlive: true }),
  headers: { 'content-type': 'application/json' },
};

function post(body) {
  return new Promise((resolve, reject) => {
    const request = http.request(`${url}/chat/completions`, options, (response) => {
      const chunks = [];
      response.on('data', (chunk) => chunks.push(chunk)).on('end', () => resolve(JSON.parse(Buffer.concat(chunks))));
    });
    request.on('error', reject).end(JSON.stringify(body));
  });
}

let sent = 0;
async function work() {
  while (sent < Number(size)) {
    const seconds = ++sent;
    const reply = await post({
      model: 'bench',
      tools,
      messages: [{ role: 'user', content: `Set a timer for ${seconds} seconds for the pasta` }],
    });
    if (JSON.parse(reply.choices[0].message.tool_calls[0].function.arguments).seconds !== seconds) process.exitCode = 1;
  }
}
await Promise.all(Array.from({ length: Number(concurrency) }, work));
