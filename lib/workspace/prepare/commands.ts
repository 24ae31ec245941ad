import { cleanEnvironment } from '../../git/run';
import { log } from '../../state/log';
import { causeOf, Refusal } from '../../system/errors';
import { Overdue, run } from '../../system/spawn';
import { writeTo } from '../../system/stdio';
import { printable } from '../../system/text';
import type { Workspace } from '../core/model';
import { workspaceVariables } from '../core/variables';
import { type Root, readSetup, writeSetup } from '../setup/stations';

export interface Batch {
  kind: 'setup' | 'teardown';
  workspace: Workspace;
  /** For all commands of all roots together. */
  startedAt: number;
  timeoutMs: number;
}

const TAIL = 300;
let output = (chunk: Buffer) => writeTo(2, chunk);

/** Sends what the user's commands print to `to`, as it comes, instead of to stderr. */
export function divertOutput(to: (chunk: Buffer) => void): void {
  output = to;
}

/** Runs shell commands in turn, and throws at the first that fails. */
export async function runCommands(batch: Batch, root: Root, commands: string[], cwd = root.path) {
  const { kind, workspace, timeoutMs } = batch;
  if (commands.length === 0) return;
  const record = readSetup(root);
  writeSetup(root, { ...record, ran: true });
  const env = {
    ...cleanEnvironment(),
    ...(kind === 'teardown' && record?.searchPath ? { PATH: record.searchPath } : {}),
    ...workspaceVariables(workspace),
    TREEKEEP_PATH: root.path,
    TREEKEEP_SOURCE: root.source,
  };
  const deadline = batch.startedAt + timeoutMs;
  for (const command of commands) {
    // Whoever reads a notice or the log has not seen the output.
    let tail = '';
    const onOutput = (chunk: Buffer) => {
      tail = (tail + chunk.toString()).slice(-TAIL);
      output(chunk);
    };
    output(Buffer.from(`${kind}: ${printable(command)}\n`));
    const options = { cwd, env, shell: true, onOutput, timeoutMs: Math.max(deadline - Date.now(), 1) };
    const failure = await run(command, [], options).then(
      ({ code }) => (code === 0 ? undefined : `exited with ${code}`),
      (error) => {
        if (error instanceof Overdue) return `ran past setupTimeoutMs (${timeoutMs})`;
        throw new Refusal(`${kind} was cut short: ${causeOf(error)}`);
      },
    );
    if (/[^\n]$/.test(tail)) output(Buffer.from('\n'));
    const what = `the ${kind} command \`${command}\` ${failure ?? 'ran'}`;
    log(kind, root.path, what);
    if (!failure) continue;
    const lastLine = tail
      .trim()
      .split(/[\r\n]/)
      .at(-1);
    const place = root.path === workspace.path ? '' : ` in ${root.path}`;
    throw new Refusal(`${what}${place}${lastLine ? `: ${lastLine}` : ''}`, `Mend it, or change the ${kind} setting.`);
  }
}
