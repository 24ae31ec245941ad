import type { Action } from '../../guard/model';
import { from } from '../../guard/paths';
import { expandHome } from '../../system/paths';

/** What a tool call of Claude Code does, as far as the guard cares. */
export function claudeActions(tool: string, input: Record<string, unknown>, cwd: string): Action[] {
  const on = (kind: 'write' | 'read', path: unknown): Action[] =>
    typeof path === 'string' ? [{ kind, path: from(cwd, expandHome(path)) }] : [];
  switch (tool) {
    case 'Write':
    case 'Edit':
    case 'MultiEdit':
    case 'NotebookEdit':
      return on('write', input.file_path ?? input.notebook_path);
    case 'Read':
    case 'Grep':
      return on('read', input.file_path ?? input.path ?? cwd);
    case 'Glob':
      return on('read', from(String(input.path ?? cwd), String(input.pattern ?? '')));
    case 'Bash':
      return typeof input.command === 'string' ? [{ kind: 'shell', command: input.command, cwd }] : [];
    case 'PowerShell':
      return [{ kind: 'powershell' }];
    default:
      return [];
  }
}
