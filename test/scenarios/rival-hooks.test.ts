import { expect, test } from 'vitest';
import { creator } from '../support/creating';
import { succeeded, write } from '../support/sandbox';

function noticesWith(file, handlers) {
  const { repo, hook, notices } = creator();
  write(repo, { [`.claude/${file}`]: { hooks: { WorktreeCreate: [{ hooks: handlers }] } } });
  succeeded(hook('task'));
  return notices();
}

test.each(['settings.json', 'settings.local.json'])('the session is told of a WorktreeCreate hook in %s', (file) => {
  const told = noticesWith(file, [{ type: 'command', command: './worktree.sh create' }]);
  expect(told).toContain(`${file} has a WorktreeCreate hook of its own (./worktree.sh create)`);
});

test("treekeep's own hook in the project's settings is no rival", () => {
  const handlers = [
    { command: "exec '/home/a b/.local/share/treekeep/libexec/launch' create" },
    { command: 'node.exe', args: ['C:/treekeep/libexec/create.cjs'] },
    { command: '"/opt/tools/create" --agent claude' },
  ];
  expect(noticesWith('settings.json', handlers)).not.toContain('WorktreeCreate');
});
