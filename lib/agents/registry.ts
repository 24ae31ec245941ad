// The agents that treekeep knows.
import type { AgentFiles } from '../workspace/prepare/job';
import type { Adapter } from './adapter';
import { claude } from './claude/adapter';
import { codex } from './codex/adapter';
import { copilot } from './copilot/adapter';
import { cursor } from './cursor/adapter';
import { gemini } from './gemini/adapter';
import { opencode } from './opencode/adapter';
import { pi } from './pi/adapter';

/** Meant by a hook without `--agent`, and by `install` without a flag. */
export const DEFAULT_AGENT = claude;

export const ADAPTERS: Adapter[] = [claude, codex, pi, copilot, gemini, opencode, cursor];

export const adapterNamed = (name: string): Adapter | undefined => ADAPTERS.find((one) => one.name === name);

export const agentDirs = (): string[] => ADAPTERS.flatMap(({ defaultDir }) => defaultDir ?? []);

const filesOfAll = (kind: keyof AgentFiles) => [...new Set(ADAPTERS.flatMap(({ files }) => files[kind] ?? []))];

/** A workspace gets those of every agent, since any of them may come to work in it. */
export const agentFiles = (): AgentFiles => ({
  copied: filesOfAll('copied'),
  linked: filesOfAll('linked'),
  local: filesOfAll('local'),
});
