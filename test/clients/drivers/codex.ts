import { randomUUID } from 'node:crypto';
import { exists, write } from '../../support/sandbox';
import { drive } from './client';
import { textOf } from './model';
import { installed } from './setup';

/** The choices of a dialog start with the same mark, and a number. */
export const INPUT_BOX = /^› \D/m;

function itemOf({ id, tool, input, say }) {
  if (!tool) return { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: say }] };
  if (typeof input === 'string') return { type: 'custom_tool_call', call_id: id, name: tool, input };
  return { type: 'function_call', call_id: id, name: tool, arguments: JSON.stringify(input) };
}

const responsesApi = {
  path: '/v1/responses',
  // The daemon asks for a title with the user's prompt, and with tools that are not the session's.
  isErrand: ({ text }) => text?.format !== undefined,
  read({ input }) {
    const from = (role) => input.map((item) => (item.role === role ? textOf(item.content) : '')).join('\n');
    const outputs = input.filter((item) => item.type?.endsWith('_call_output'));
    return {
      prompts: from('user'),
      said: from('assistant'),
      results: outputs.map((item) => ({ id: item.call_id, text: textOf(item.output) })),
    };
  },
  events(reply) {
    const response = { id: `resp_${randomUUID()}` };
    return [
      { type: 'response.created', response },
      { type: 'response.output_item.done', item: itemOf(reply) },
      { type: 'response.completed', response },
    ];
  },
};

// Without exclude_slash_tmp every fixture would be writable, and a test of the sandbox would prove nothing.
const config = (url) => `model = "gpt-5.5"
model_provider = "scripted"
approval_policy = "never"
check_for_update_on_startup = false

[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
wire_api = "responses"
env_key = "SCRIPTED_KEY"

[notice.model_migrations]
"gpt-5.5" = "gpt-6-sol"

[features]
plugins = false

[sandbox_workspace_write]
exclude_slash_tmp = true
`;

/** Codex, at home in the sandbox's `~/.codex`. Make one per sandbox: its address is written to `config.toml` once. */
export function codex(box) {
  return drive(box, {
    api: responsesApi,
    ready: INPUT_BOX,
    headless: (prompt, args) => ['exec', ...args, prompt],
    prepare(url) {
      // Codex saves what the user trusts in this file.
      if (!exists(box.home, '.codex/config.toml')) write(box.home, { '.codex/config.toml': config(url) });
      return { command: [installed('codex', '.bin/codex')], env: { SCRIPTED_KEY: 'made-up' } };
    },
  });
}

/** Opens Codex in a terminal, and says yes to what it asks at a first start: trust in the folder, and in the hooks. */
export async function openTrusting(client, cwd, options) {
  const session = await client.open(cwd, { ...options, ready: 'Trust this folder?' });
  await session.press('Enter');
  await session.waitFor('Trust all and continue');
  await session.press('Down', 'Enter');
  await session.waitFor(INPUT_BOX);
  return session;
}

export const shell = (cmd, more = {}) => ({ tool: 'exec_command', input: { cmd, login: false, ...more } });

export const patch = (body) => ({ tool: 'apply_patch', input: `*** Begin Patch\n${body}\n*** End Patch\n` });
