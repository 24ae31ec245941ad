import path from 'node:path';
import { describe, expect, inject, test } from 'vitest';
import { folder, LAYOUTS } from '../support/folders';
import { exists, read, succeeded, write } from '../support/sandbox';
import { bash, claudeCode } from './drivers/claude';
import { codex, INPUT_BOX, shell } from './drivers/codex';
import { installTreekeep } from './drivers/treekeep';

const commitIn = (place) => `(cd ./${place} && echo "in ${place}" > new.txt && git add new.txt && git commit -qm new)`;
const throughRun = () => [path.join(inject('executables'), 'treekeep'), 'run', 'task', '--'];
const skill = (name) => `---\nname: ${name}\ndescription: Use ${name}.\n---\nNothing.\n`;

function setUp(layout, ...flags) {
  const made = folder(layout);
  write(made.top, {
    'CLAUDE.md': 'a word for Claude',
    'AGENTS.md': 'a word for Codex',
    '.claude/skills/claude-skill/SKILL.md': skill('claude-skill'),
    '.agents/skills/codex-skill/SKILL.md': skill('codex-skill'),
    '.codex/config.toml': '',
  });
  return { ...made, treekeep: installTreekeep(made.box, ...flags) };
}

/** From the moment that the agent has left, with a commit in each member. */
function expectLandsAndReturns({ box, top, space, places, main, work, treekeep, inEach, each }) {
  const contents = (dirOf) => places.map((place) => read(dirOf(place), 'new.txt'));
  const wanted = places.map((place) => `in ${place}\n`);
  expect(contents(work)).toEqual(wanted);
  treekeep(top, 'prune', '--older-than', '0');
  treekeep(top, 'merge', 'task');
  expect(contents(main)).toEqual(wanted);

  const said = treekeep(top, 'prune', '--older-than', '0').stdout;
  expect(exists(space), said).toBe(false);
  expect(inEach('branch', '--list', 'worktree-task')).toEqual(each(''));
  treekeep(top, 'restore', 'task');
  expect(contents(work)).toEqual(wanted);
  expect(places.map((place) => box.git(work(place), 'status', '-sb'))).toEqual(each('## worktree-task'));
}

describe.each(LAYOUTS)('in %s', (_, layout) => {
  test('Claude Code commits in each repository and asks at exit; merge, prune and restore take all', async () => {
    const made = setUp(layout);
    const claude = await claudeCode(made.box);
    const session = await claude.open(made.top, { args: ['--worktree', 'task'] });
    await session.play(made.places.map((place) => bash(commitIn(place))));
    expect(JSON.stringify(claude.requests[0])).toMatch(/(?=.*a word for Claude).*claude-skill/);
    await session.type('/exit');
    await session.waitFor('Keep worktree');
    await session.press('Enter');
    expect(await session.exited()).toBe(0);
    expectLandsAndReturns(made);
  });

  test('Claude Code loses nothing when the user chooses Remove', async () => {
    const { box, top, space, work, treekeep } = setUp(layout);
    const session = await (await claudeCode(box)).open(top, { args: ['--worktree', 'task'] });
    await session.play([bash(commitIn('api')), bash('echo secret > web/.env; echo findings > report.md')]);
    await session.type('/exit');
    await session.waitFor('Remove worktree');
    await session.press('Down', 'Enter');
    expect(await session.exited()).toBe(0);
    expect(exists(space)).toBe(!layout.parent);
    if (layout.parent) treekeep(top, 'restore', 'task');
    const texts = [read(work('api'), 'new.txt'), read(work('web'), '.env'), read(space, 'report.md')];
    expect(texts).toEqual(['in api\n', 'secret\n', 'findings\n']);
  });

  test('Codex commits in each repository from its sandbox, also resumed; merge, prune and restore take all', async () => {
    const made = setUp(layout);
    const { box, top, main, places } = made;
    const client = await codex(box);
    const escapes = ['README.md', '.git/config', '.git/hooks/pre-commit'].map((file) =>
      shell(`echo >> ${main('api')}/${file}`),
    );
    const steps = [...escapes, ...places.slice(1).map((place) => shell(commitIn(place)))];
    const first = succeeded(await client.headless(top, steps, { wrapper: throughRun() }));
    expect(first.results.map(({ text }) => text.includes('exited with code 0'))).toEqual(
      steps.map((step) => !escapes.includes(step)),
    );
    expect(JSON.stringify(client.requests[0])).toMatch(/(?=.*a word for Codex).*codex-skill/);
    expect(first.stderr).toContain('web: worktree-task is 1 commit ahead of main');

    await client.headless(top, [shell(commitIn(places[0]))], { wrapper: throughRun(), args: ['resume', '--last'] });
    expect(JSON.stringify(client.requests.at(-1))).toContain(first.results[0].id);
    expectLandsAndReturns(made);
  });
});

test('Claude Code keeps the name that the user gave a session', async () => {
  const { box, top } = setUp();
  const session = await (await claudeCode(box)).open(top, { args: ['--worktree', 'task', '--name', 'my own name'] });
  await session.play([]);
  expect(session.screen()).toMatch(/─ my own name ─/);
});

test('Claude Code shows why a folder without a repository gets no worktree', async () => {
  const { box, top } = setUp({ names: [] });
  const out = await (await claudeCode(box)).headless(top, [], { args: ['--worktree', 'task'] });
  expect(out).toMatchObject({ code: 1, stderr: expect.stringContaining('has none one level down') });
});

test('Codex on a terminal asks to trust the installed hooks, which then hold the workspace', async () => {
  const { box, top, work, row } = setUp({}, '--codex');
  const session = await (await codex(box)).open(top, { wrapper: throughRun(), ready: 'Trust this folder?' });
  await session.press('Enter');
  await session.waitFor('Hooks need review');
  await session.press('Down', 'Enter');
  await session.waitFor(INPUT_BOX);
  await session.play([shell(commitIn('api'))]);
  // Only the hook knows the session, and that its turn has ended.
  await expect
    .poll(() => row().holders, { timeout: 60_000 })
    .toContainEqual(expect.objectContaining({ kind: 'codex', session: expect.any(String), activity: 'waiting' }));
  expect(box.treekeep(top, 'remove', 'task').stderr).toContain('in use by codex');
  await session.type('/quit');
  await session.waitFor('[y/N]');
  await session.press('Enter');
  expect(await session.exited()).toBe(0);
  expect(session.screen()).toContain('To merge it');
  expect([read(work('api'), 'new.txt'), row().holders]).toEqual(['in api\n', []]);
});

test("prune leaves Codex's own worktree alone, which the pin hook locks only for the session", async () => {
  const { box, top, treekeep, row } = setUp({ parent: true, names: [] }, '--codex');
  const during = {};
  const look = () => {
    Object.assign(during, row());
  };
  const args = ['--worktree', '--dangerously-bypass-hook-trust'];
  await (await codex(box)).headless(top, [look, shell('true')], { args });
  expect(during).toMatchObject({
    managed: false,
    holders: [{ kind: 'codex' }],
    members: [{ lock: { kind: 'session' } }],
  });
  expect(treekeep(top, 'prune', '--older-than', '0').stdout).toContain('not managed');
  expect(row()).toMatchObject({
    path: expect.stringContaining('.codex/worktrees'),
    state: 'clear',
    holders: [],
    members: [{ lock: null }],
  });
});

test('Codex commits in a single repository, and rebases once the user adds the whole git dir', async () => {
  const { box, top, space, ok } = setUp({ parent: true, names: [] });
  const client = await codex(box);
  await client.headless(top, [shell(commitIn(''))], { wrapper: throughRun() });
  const moved = box.commit(top, { 'later.txt': 'later' });
  await client.headless(top, [shell('git rebase main')], { wrapper: throughRun(), args: ['--add-dir', `${top}/.git`] });
  expect(box.git(space, 'rev-parse', 'HEAD^')).toBe(moved);
  expect(ok('merge', 'task').stdout).toContain('Merged worktree-task into main');
});
