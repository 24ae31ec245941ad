import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const ROOT = path.join(import.meta.dirname, '../../..');
export const CACHE = path.join(ROOT, '.cache');

const PINNED = {
  claude: ['@anthropic-ai/claude-code', '2.1.358'],
  codex: ['@openai/codex', '0.177.3'],
  pi: ['@earendil-works/pi-coding-agent', '1.10.0'],
  copilot: ['@github/copilot', '1.0.102'],
  gemini: ['@google/gemini-cli', '0.72.0'],
  opencode: ['opencode-ai', '1.19.5'],
};

const prefixOf = (client) => path.join(CACHE, 'clients', `${client}-${PINNED[client][1]}`);

/** A file in the `node_modules` of a pinned client. */
export const installed = (client, file) => path.join(prefixOf(client), 'node_modules', file);

const npm = (...args) => execFileSync('npm', args, { cwd: ROOT, stdio: ['ignore', 'ignore', 'inherit'] });

/** Installs the clients once. */
export default function setup() {
  for (const [client, pin] of Object.entries(PINNED)) {
    const prefix = prefixOf(client);
    const done = path.join(prefix, 'installed');
    if (fs.existsSync(done)) continue;
    npm('install', '--prefix', prefix, '--ignore-scripts', '--no-audit', '--loglevel=error', pin.join('@'));
    fs.writeFileSync(done, '');
  }
}
