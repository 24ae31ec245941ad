import path from 'node:path';
import { exists, write } from '../../support/sandbox';
import { drive } from './client';
import { textOf } from './model';
import { CACHE, installed } from './setup';

const NEEDED = ['node24/bin/node', 'tools/bin/rg', 'tools/bin/fd'].map((file) => path.join(CACHE, file));

export const completionsApi = {
  path: '/v1/chat/completions',
  read({ messages }) {
    const from = (role) => messages.filter((message) => message.role === role);
    const words = (role) => from(role).map(({ content }) => textOf(content));
    return {
      prompts: words('user').join('\n'),
      said: words('assistant').join('\n'),
      results: from('tool').map((message) => ({ id: message.tool_call_id, text: textOf(message.content) })),
    };
  },
  /** `along` holds more calls for the same message; their results are not collected. */
  events({ id, tool, input = {}, along = [], say }) {
    const calls = [{ tool, input }, ...along].map((call, index) => ({
      index,
      id: index ? `${id}_${index}` : id,
      type: 'function',
      function: { name: call.tool, arguments: JSON.stringify(call.input) },
    }));
    return [
      { choices: [{ index: 0, delta: { role: 'assistant', ...(tool ? { tool_calls: calls } : { content: say }) } }] },
      { choices: [{ index: 0, delta: {}, finish_reason: tool ? 'tool_calls' : 'stop' }] },
    ];
  },
};

/** Pi on Node 24, at home in the sandbox's `~/.pi`. */
export function pi(box) {
  const missing = NEEDED.filter((file) => !exists(file));
  if (missing.length > 0) throw new Error(`Pi needs ${missing.join(', ')}; .ci/run installs them from conda-forge.`);
  const PATH = pathForPi(box);
  return drive(box, {
    api: completionsApi,
    ready: /scripted-model/,
    headless: (prompt, args) => ['-p', ...args, prompt],
    prepare(url) {
      const models = [{ id: 'scripted-model' }];
      const scripted = { baseUrl: `${url}/v1`, api: 'openai-completions', apiKey: 'made-up', models };
      write(box.home, { '.pi/agent/models.json': { providers: { scripted } } });
      return { command: [installed('pi', '.bin/pi')], env: { PATH, PI_OFFLINE: '1' } };
    },
  });
}

export function pathForPi(box) {
  return [box.bin, ...NEEDED.map((file) => path.dirname(file)), box.env.PATH].join(path.delimiter);
}
