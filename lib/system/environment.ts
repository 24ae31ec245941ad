import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

/**
 * These break or slow our own Node. An installed hook's command line empties each one, and hands its value over as
 * `TREEKEEP_SAVED_<NAME>`.
 */
export const SHIELDED = ['NODE_OPTIONS', 'NODE_EXTRA_CA_CERTS'] as const;

/** The environment as the user set it, for the commands that we start. */
export function userEnvironment(): NodeJS.ProcessEnv {
  const env = { ...process.env };
  for (const name of SHIELDED) {
    const saved = env[`TREEKEEP_SAVED_${name}`];
    delete env[`TREEKEEP_SAVED_${name}`];
    if (saved) env[name] = saved;
    else if (!env[name]) delete env[name];
  }
  return env;
}

function xdg(variable: string, fallback: string): string {
  const value = process.env[variable];
  return join(value && isAbsolute(value) ? value : join(homedir(), fallback), 'treekeep');
}

export const configHome = (): string => xdg('XDG_CONFIG_HOME', '.config');
export const stateHome = (): string => xdg('XDG_STATE_HOME', '.local/state');
export const dataHome = (): string => xdg('XDG_DATA_HOME', '.local/share');
export const claudeHome = (): string => process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude');
