// An OpenAI-compatible server that answers at once, and rightly. It prints its URL.
// The model `talker` also says what it does, which gives the reader words to read.
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

function calling(name, args, content = null) {
  const call = { id: 'call_1', type: 'function', function: { name, arguments: JSON.stringify(args) } };
  return { finish_reason: 'tool_calls', message: { role: 'assistant', content, tool_calls: [call] } };
}

function answerTo(request) {
  const seconds = Number(request.match(/for (\d+) seconds/)?.[1]);
  if (seconds) {
    const words = request.includes('"talker"')
      ? `Sure, I'm starting a pasta timer. It will ring in ${seconds} seconds.`
      : null;
    return calling('set_timer', { seconds, label: 'pasta' }, words);
  }
  const [, name] = request.match(/"Turn on the (\w+ light)"/);
  if (!request.includes('"role":"tool"')) return calling('HassTurnOn', { name });
  return { finish_reason: 'stop', message: { role: 'assistant', content: `I turned on the ${name}.` } };
}

const server = createServer(async (request, response) => {
  const choice = { index: 0, ...answerTo(await text(request)) };
  response.setHeader('content-type', 'application/json');
  response.end(
    JSON.stringify({
      id: 'bench',
      model: 'bench',
      choices: [choice],
      usage: { prompt_tokens: 300, completion_tokens: 20 },
    }),
  );
});
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}/v1`));
