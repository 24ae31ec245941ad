import { type Finding, runDoctor } from '../install/doctor';
import { plural } from '../system/text';
import type { Command } from './command';
import { paint } from './terminal';

const COLOURS = { ok: 'green', warning: 'yellow', failed: 'red' } as const;

const lineOf = ({ check, status, message }: Finding) =>
  `${paint(COLOURS[status], status.padEnd(7))}  ${check.padEnd(13)}  ${message}`;

/**
 * It checks git, your settings, the registered hooks, the plugin and the schedule, and reports interrupted operations,
 * agents that treekeep is not installed for, and hooks that compete with treekeep's.
 * Then it runs the hooks through a worktree's whole life. It does not see hooks
 * that you registered by hand, or whether you have accepted Codex's. It exits 1 on a failure, but not on a warning.
 *
 * JSON: `ok`, and `findings`, each with `check`, `message` and a `status`: `ok`, `warning` or `failed`.
 */
export const doctorCommand: Command = {
  name: 'doctor',
  summary: 'Check the installation, and try the hooks in a scratch repository',
  reports: true,
  async run(call) {
    const findings: Finding[] = [];
    await runDoctor(call.cwd, (finding) => {
      findings.push(finding);
      if (!call.has('json')) call.report({}, () => [lineOf(finding)]);
    });
    const count = (wanted: Finding['status']) => findings.filter(({ status }) => status === wanted).length;
    const [failed, warned] = [count('failed'), count('warning')];
    const verdict =
      failed + warned > 0 ? `${plural(failed, 'failure')}, ${plural(warned, 'warning')}.` : 'All is well.';
    call.report({ ok: failed === 0, findings }, () => [verdict]);
    return failed > 0 ? 1 : 0;
  },
};
