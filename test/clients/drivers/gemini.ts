import { exists, read, write } from '../../support/sandbox';
import { drive } from './client';
import { textOf } from './model';
import { installed } from './setup';

// Naming a model spares the request by which the client would choose one.
const MODEL = 'gemini-2.5-pro';

const contentApi = {
  path: `/v1beta/models/${MODEL}:streamGenerateContent`,
  read({ contents }) {
    const from = (role) => contents.flatMap((content) => (content.role === role ? content.parts : []));
    const responses = from('user').flatMap((part) => part.functionResponse ?? []);
    return {
      prompts: textOf(from('user')),
      said: textOf(from('model')),
      // The client puts the tool's name before the id.
      results: responses.map(({ id, response }) => ({
        id: id.slice(id.indexOf('call_')),
        text: Object.values(response).join('\n'),
      })),
    };
  },
  events({ id, tool, input, say }) {
    const part = tool ? { functionCall: { id, name: tool, args: input } } : { text: say };
    return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
  },
};

/** Gemini CLI, at home in the sandbox's `~/.gemini`. It trusts the folder, and asks before no tool. */
export async function gemini(box, more = {}) {
  const file = '.gemini/settings.json';
  const settings = exists(box.home, file) ? JSON.parse(read(box.home, file)) : {};
  const security = { auth: { selectedType: 'gemini-api-key' } };
  write(box.home, { [file]: { ...settings, security, privacy: { usageStatisticsEnabled: false }, ...more } });
  const client = await drive(box, {
    api: contentApi,
    ready: /Type your message/,
    headless: (prompt, args) => [...args, '-p', prompt],
    prepare: (url) => ({
      command: [installed('gemini', '.bin/gemini'), '--yolo', '--model', MODEL],
      env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: 'made-up', GEMINI_CLI_TRUST_WORKSPACE: 'true' },
    }),
  });
  return {
    ...client,
    shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
    write: (file_path) => ({ tool: 'write_file', input: { file_path, content: 'new\n' } }),
  };
}
