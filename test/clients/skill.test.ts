// The model is scripted, so these tests show that the skill loads and that its steps work, not that a model follows them.
import path from 'node:path';
import { expect, test } from 'vitest';
import { exists, read, sandbox, succeeded, write } from '../support/sandbox';
import { bash, claudeCode } from './drivers/claude';
import { enter, leave, skillCommand } from './drivers/skill';
import { installTreekeep } from './drivers/treekeep';

const json = ({ text }) => JSON.parse(/^\{.*/m.exec(text)[0]);
const worktreeOf = (repo, name) => path.join(repo, '.claude/worktrees', name);

async function installed({ access = true, allow } = {}) {
  const box = sandbox({ homeName: "it's my: home" });
  const [app, api] = [box.repo('app'), box.repo('api')];
  if (access) write(box.home, { '.claude/settings.json': { permissions: { additionalDirectories: [api] } } });
  installTreekeep(box);
  const claude = await claudeCode(box, { allow });
  /** A step that runs treekeep in the words that the model was given. */
  const treekeep = (line) => () => bash(`${skillCommand(claude)} ${line}`);
  const invoke = async (tokens, steps, ...args) => {
    const { prompt, results } = claude.script(steps);
    succeeded(await claude.run(app, ['-p', `/switch-worktree ${tokens} -- ${prompt}`, ...args]));
    return results;
  };
  /** The path route to `fix` in `api`, up to the entry. */
  const toApi = [treekeep(`create --json fix -C ${api}`), leave, bash(`cd ${api}`)];
  return { box, app, api, claude, treekeep, invoke, toApi, fix: worktreeOf(api, 'fix') };
}

test('the installed skill loads with its arguments, resolves without a question, and enters by name', async () => {
  const { box, app, claude, treekeep, invoke } = await installed({ allow: [] });
  const [resolved, , where] = await invoke('fix', [
    treekeep("resolve --json -- 'fix'"),
    enter({ name: 'fix' }),
    bash('pwd'),
  ]);
  expect(JSON.stringify(claude.requests[0])).toContain('Arguments: `fix -- play-');
  expect(json(resolved)).toMatchObject({ branch: 'fix', repository: app, enterBy: 'name' });
  expect(where.text).toBe(worktreeOf(app, 'fix'));
  expect(box.git(app, 'worktree', 'list', '--porcelain')).toContain('locked treekeep');
});

test('from one worktree it enters the next by path, and the first is kept', async () => {
  const { app, treekeep, invoke } = await installed();
  const [first, second] = [worktreeOf(app, 'first'), worktreeOf(app, 'second')];
  const route = [treekeep('resolve --json second'), treekeep('create --json second'), leave, enter({ path: second })];
  const results = await invoke('second', [bash('touch draft'), ...route, bash('pwd')], '--worktree', 'first');
  expect(json(results[1])).toMatchObject({ leaves: first, enterBy: 'path' });
  expect(results.filter(({ isError }) => isError)).toEqual([]);
  expect([results.at(-1).text, exists(first, 'draft')]).toEqual([second, true]);
});

test('work is carried along, and having nothing to leave does no harm', async () => {
  const { box, app, treekeep, invoke } = await installed();
  const fix = worktreeOf(app, 'fix');
  write(app, { 'README.md': 'edited\n', 'new.txt': 'new\n' });
  const [, , , where] = await invoke('fix', [
    treekeep('create --json fix --carry'),
    leave,
    enter({ path: fix }),
    bash('pwd'),
  ]);
  expect([where.text, read(fix, 'README.md'), read(fix, 'new.txt')]).toEqual([fix, 'edited\n', 'new\n']);
  expect(box.git(app, 'status', '--porcelain')).toBe('');
});

test('it crosses from a worktree into an approved repository', async () => {
  const { box, api, fix, treekeep, invoke, toApi } = await installed();
  box.configure({ approve: { roots: [api] } });
  const steps = [treekeep('resolve --json fix api'), ...toApi, enter({ path: fix }), bash('pwd')];
  const results = await invoke('fix api', steps, '--worktree', 'first');
  expect(json(results[0])).toMatchObject({ branch: 'fix', repository: api, otherRepository: true });
  expect(results.filter(({ isError }) => isError)).toEqual([]);
  expect(results.at(-1).text).toBe(fix);
});

test('without access to the other repository, the shell is reset', async () => {
  const { app, invoke, toApi } = await installed({ access: false });
  expect((await invoke('fix api', toApi)).at(-1).text).toContain(`was reset to ${app}`);
});

test('when nobody can be asked, the denial is the question, and one cd shows that the path can be reached', async () => {
  const { fix, invoke, toApi } = await installed();
  const results = await invoke('fix api', [...toApi, enter({ path: fix }), bash(`cd ${fix}`), bash('pwd')]);
  expect(results[3]).toMatchObject({ isError: true, text: expect.stringContaining(`Enter the worktree at "${fix}"?`) });
  expect(results.at(-1).text).toBe(fix);
});

test('in a terminal, the user decides on entry into another repository', async () => {
  const { app, fix, claude, toApi } = await installed();
  const session = await claude.open(app);
  const answer = async (...keys) => {
    const script = claude.script([...toApi, enter({ path: fix }), bash('pwd')]);
    await session.type(`/switch-worktree fix api -- ${script.prompt}`);
    await session.waitFor('Yes, trust this repository');
    await session.press(...keys);
    return script;
  };
  await answer('Escape');
  await session.waitFor('Interrupted');
  expect((await session.play([bash(`cd ${app}`), bash('pwd')]))[1].text).toBe(app);

  const { results, end } = await answer('Down', 'Enter');
  await session.waitFor(end);
  expect(results.at(-1).text).toBe(fix);
});
