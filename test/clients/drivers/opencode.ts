import { drive } from './client';
import { completionsApi } from './pi';
import { installed } from './setup';

/** OpenCode, at home in the sandbox. It asks before no tool. The model's name decides which tools it offers. */
export async function opencode(box, model = 'scripted') {
  const client = await drive(box, {
    api: completionsApi,
    ready: /Ask anything/,
    headless: (prompt, args) => ['run', '--auto', ...args, prompt],
    prepare(url, cwd) {
      const options = { baseURL: `${url}/v1`, apiKey: 'made-up' };
      const mock = { npm: '@ai-sdk/openai-compatible', options, models: { [model]: {} } };
      return {
        command: [installed('opencode', `opencode-linux-${process.arch}/bin/opencode`)],
        env: {
          PWD: cwd,
          OPENCODE_DISABLE_AUTOUPDATE: '1',
          OPENCODE_DISABLE_MODELS_FETCH: '1',
          OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
          OPENCODE_CONFIG_CONTENT: JSON.stringify({ model: `mock/${model}`, provider: { mock } }),
          // With any plugin it first waits for an npm install, which this makes fail at once.
          npm_config_offline: 'true',
        },
      };
    },
  });
  return {
    ...client,
    shell: (command) => ({ tool: 'bash', input: { command, description: 'scripted' } }),
    write: (filePath) => ({ tool: 'write', input: { filePath, content: 'new\n' } }),
  };
}
