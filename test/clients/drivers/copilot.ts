import { drive } from './client';
import { completionsApi } from './pi';
import { installed } from './setup';

/** Copilot CLI, at home in the sandbox's `~/.copilot`. It trusts the folder, and asks before no tool. */
export async function copilot(box) {
  const client = await drive(box, {
    api: completionsApi,
    ready: /\/ commands|\? help/,
    headless: (prompt, args) => [...args, '-p', prompt],
    prepare: (url) => ({
      command: [installed('copilot', '.bin/copilot'), '--allow-all'],
      env: {
        COPILOT_OFFLINE: 'true',
        COPILOT_ALLOW_ALL: 'true',
        COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
        COPILOT_PROVIDER_API_KEY: 'made-up',
        COPILOT_MODEL: 'scripted',
      },
    }),
  });
  return {
    ...client,
    shell: (command) => ({ tool: 'bash', input: { command, description: 'scripted' } }),
    write: (path) => ({ tool: 'create', input: { path, file_text: 'new\n' } }),
  };
}
