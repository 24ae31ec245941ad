import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { guard } from '../../lib/agents/guard/check';
import { workspaceAt } from '../../lib/workspace/core/locate';
import { needs } from '../support/capabilities';
import { callerIn, created, guardedRepository, inSandbox } from '../support/guard';
import { exists, payload, read, sandbox, write } from '../support/sandbox';

function setUp() {
  const box = sandbox();
  const places = guardedRepository(box);
  const start = (cwd, session_id = 'one', pid = process.pid) =>
    box.hook('pin-worktree', payload('session-start.startup', { cwd, session_id }), { pid });
  return { box, start, ...places, ...callerIn(box, places.OWN) };
}

const logOf = (box) => read(box.home, '.local/state/treekeep/log.jsonl');

describe('the guard', () => {
  test('knows tools that the table of commands does not run', () => {
    const { box, MAIN, OWN } = setUp();
    inSandbox(box);
    const denies = (command) =>
      !!guard(workspaceAt(OWN), [{ kind: 'shell', command: command.replace('MAIN', MAIN), cwd: OWN }]);
    const denied = `cd MAIN && npm install
      pnpm -C MAIN add left-pad
      npx prettier --write MAIN/src
      cd MAIN && ruff format
      rsync -a src/ MAIN/src/
      curl -sSLo MAIN/x example.invalid
      cd MAIN && wget example.invalid
      unzip a.zip -d MAIN
      patch -d MAIN -p1 < fix.diff
      sudo -u dev rm MAIN/x
      git checkout -B main
      treekeep trust --yes
      treekeep init --yes
      npx treekeep -C . init
      npx treekeep@latest -C . unpin demo
      treekeep uninstall
      treekeep merge demo --squash -m 'a message'
      treekeep --into main merge demo
      treekeep cache out/
      treekeep cache --remove '!/dist'
      treekeep trash empty demo --force`;
    const allowed = `cd MAIN && npm ls
      cd MAIN && npm install -g left-pad
      npx prettier --check MAIN/src
      cd MAIN && ruff check .
      rsync -a MAIN/src/ src/
      cd MAIN && curl -sS -D - example.invalid
      cd MAIN && wget -qO- example.invalid
      cd MAIN && unzip -l a.zip
      patch --dry-run -d MAIN -p1 < fix.diff
      git checkout -B topic
      git worktree add ../third
      treekeep trust --help
      treekeep init --help
      treekeep cache --json
      treekeep diff
      treekeep trash empty`;
    expect(denied.split('\n').filter((command) => !denies(command))).toEqual([]);
    expect(allowed.split('\n').filter(denies)).toEqual([]);
  });

  test("tells the worktree's own stash entries from those of others", () => {
    const { box, bash, MAIN, OWN } = setUp();
    box.sh(OWN, 'echo mine >> README.md && git stash -q && git switch -qc renamed');
    expect(bash('git stash pop')).toBeUndefined();
    box.sh(MAIN, 'echo theirs >> README.md && git stash -q');
    expect(bash('git stash pop')).toContain('stash@{0} was made on main');
    expect(bash('git stash apply')).toContain('stash@{0} was made on main');
    expect(bash("git stash pop 'stash@{1}'")).toBeUndefined();
    expect(bash('git stash clear')).toContain('share one stash');
  });

  test('tells a checkout from a copy of one, and looks past a repository inside it', () => {
    const { box, bash, ROOT, OWN, AWAY } = setUp();
    box.sh(ROOT, `cp -a ${OWN} copy && git init -q ${AWAY}/vendor`);
    expect(bash(`touch ${ROOT}/copy/x`)).toBeUndefined();
    expect(bash(`touch ${AWAY}/vendor/x`)).toContain(`Use ${OWN}/vendor/x instead`);
    expect(bash(`touch "${AWAY}/$(date)/x"`)).toContain('another checkout');
  });

  test('starts no git', () => {
    needs('sh');
    const { box, bash, MAIN } = setUp();
    write(box.bin, { git: '#!/bin/sh\ntouch "$HOME/git-ran"\n' });
    fs.chmodSync(path.join(box.bin, 'git'), 0o755);
    expect(bash(`git stash pop; git worktree remove nothing; git -C ${MAIN} add .`)).toContain('Run git in');
    expect(exists(box.home, 'git-ran')).toBe(false);
  });

  test('allows the call and logs when it fails itself', () => {
    const { box } = setUp();
    for (const input of ['', 'not json', '{}', '[]', '{"tool_name":"Bash","tool_input":null,"cwd":7}']) {
      expect(box.run('guard', [], { input })).toMatchObject({ code: 0, stdout: '' });
    }
    expect(logOf(box)).toContain('not valid JSON');
  });

  test.each([
    ['home/.config/treekeep/config.json', { guard: { enabled: 'maybe' } }],
    ['repo/.treekeep.json', '{ "guard": '],
    ['repo/.claude/settings.json', '['],
  ])('stays on, at its defaults, when %s is broken', (file, content) => {
    const { box, bash, MAIN } = setUp();
    write(box.root, { [file]: content });
    expect(bash(`rm ${MAIN}/x`)).toContain(`on its defaults: ${box.root}/${file}`);
    expect(bash('rm x')).toBeUndefined();
  });

  test("stays on when the session's record is damaged", () => {
    const { box, start, bash, MAIN, OWN } = setUp();
    start(OWN);
    const sessions = path.join(box.home, '.local/state/treekeep/sessions');
    write(sessions, { [fs.readdirSync(sessions)[0]]: '{' });
    expect(bash(`rm ${MAIN}/x`)).toContain(`${OWN}/x`);
  });
});

describe('who is guarded', () => {
  test('a session that started in a worktree, wherever its shell is', () => {
    const { start, bash, MAIN, OWN } = setUp();
    start(OWN);
    expect(bash('touch x', { cwd: MAIN })).toContain(`${OWN}/x`);
  });

  test('not a session that only stepped into one', () => {
    const { start, bash, MAIN } = setUp();
    start(MAIN);
    expect(bash(`touch ${MAIN}/x; git stash clear`)).toBeUndefined();
  });

  test('without a record, the worktree around the project folder, else around the current one', () => {
    const { bash, MAIN, OWN, OTHER } = setUp();
    expect(bash('touch x', { cwd: OTHER, env: { CLAUDE_PROJECT_DIR: `${OWN}/src` } })).toContain(`${OWN}/x`);
    expect(bash(`touch ${MAIN}/x`, { env: { CLAUDE_PROJECT_DIR: MAIN } })).toContain(`${OWN}/x`);
    expect(bash(`touch ${OWN}/x`, { cwd: MAIN })).toBeUndefined();
  });

  test('a subagent in its own worktree, else as its session', () => {
    const { box, start, bash, MAIN, OWN } = setUp();
    const own = `${MAIN}/.claude/worktrees/agent-a1`;
    box.git(MAIN, 'worktree', 'add', '-q', own);
    start(OWN);
    expect(bash('touch x', { cwd: own, agent_id: 'a1' })).toBeUndefined();
    expect(bash(`touch ${OWN}/x`, { cwd: own, agent_id: 'a1' })).toContain(`${own}/x`);
    expect(bash('touch x', { cwd: OWN, agent_id: 'a2' })).toBeUndefined();
    expect(bash('touch x', { cwd: own, agent_id: 'a2' })).toContain(`${OWN}/x`);
  });

  test('a subagent in its own worktree, even if its call starts in the main checkout or with its parent', () => {
    const { box, start, bash, MAIN, OWN } = setUp();
    const own = { a1: `${MAIN}/.claude/worktrees/agent-a1`, a2: created(box, MAIN, 'agent-a2') };
    box.git(MAIN, 'worktree', 'add', '-q', own.a1);
    box.configure({ dir: '~/trees/{name}/{repo}' });
    own.a3 = created(box, MAIN, 'agent-a3');
    for (const cwd of [MAIN, OWN]) {
      start(cwd);
      for (const [agent_id, path] of Object.entries(own)) {
        expect(bash('touch x', { cwd, agent_id })).toContain(`Use ${path}/x instead`);
        expect(bash(`cd ${path} && touch x`, { cwd, agent_id })).toBeUndefined();
      }
      expect(bash('touch x', { cwd, agent_id: 'a' })).toBeUndefined();
    }
  });

  test('such a subagent in a folder of repositories', () => {
    const { box, start, bash } = setUp();
    const [api] = [box.repo('all/api'), box.repo('all/web')];
    const folder = path.dirname(api);
    const [own, parent] = ['agent-a1', 'task'].map((name) => created(box, folder, name));
    start(folder);
    for (const cwd of [folder, api, parent])
      expect(bash(`touch ${api}/x`, { cwd, agent_id: 'a1' })).toContain(`Use ${own}/api/x instead`);
    expect(bash('touch api/x', { cwd: folder, agent_id: 'a2' })).toBeUndefined();
  });

  test('anyone who enters a workspace that another live process holds', async () => {
    const { box, start, call, MAIN, OWN, OTHER } = setUp();
    const other = box.agent();
    start(OTHER, 'two', other.pid);
    start(OWN, 'three');
    const enter = (input) => call('EnterWorktree', input, { cwd: MAIN });
    expect(enter({ path: OTHER })).toContain(`pid ${other.pid}`);
    expect(enter({ name: 'other' })).toContain(`pid ${other.pid}`);
    expect(enter({ path: OWN })).toBeUndefined();
    expect(enter({ name: 'new' })).toBeUndefined();
    await other.end();
    expect(enter({ path: OTHER })).toBeUndefined();
  });
});

describe('switches', () => {
  const shell = (command) => ['Bash', { command }];
  test.each([
    ['enabled', true, shell('treekeep trust')],
    ['blockGitRedirects', true, shell('treekeep merge demo')],
    ['blockFileEscapes', true, shell('touch ../other/x')],
    ['blockGitRedirects', true, shell('git -C ../other commit')],
    ['blockSymlinkEscapes', true, shell('ln -s ../other link; touch link/x')],
    ['blockReadEscapes', false, shell('cat ../other/README.md')],
    ['blockReadEscapes', false, ['Read', { file_path: '../other/README.md' }]],
    ['blockReadEscapes', false, ['Glob', { pattern: '../other/**/*.md' }]],
    ['blockUnparsableCommands', false, shell('rm "$(cat list)"')],
    ['blockUnparsableCommands', false, shell('cat script | sh')],
    ['blockPowershell', false, ['PowerShell', { command: 'dir' }]],
    ['confine', false, shell('cd /usr')],
    ['confine', false, ['Write', { file_path: '/opt/x' }]],
  ])('%s is %s, and decides %j', (name, initial, tool) => {
    const { box, call } = setUp();
    expect(call(...tool) !== undefined).toBe(initial);
    box.configure({ guard: { [name]: !initial } });
    expect(call(...tool) !== undefined).toBe(!initial);
  });

  test('with all of them on, work inside, temp files and allowed folders pass', () => {
    const { box, bash, MAIN } = setUp();
    const on = { confine: true, blockReadEscapes: true, blockUnparsableCommands: true };
    box.configure({ guard: { ...on, allow: ['/opt/cache', 'docs'] } });
    const work = 'cd src && cat /etc/hosts a.txt > "$(mktemp)" 2>/dev/null; git commit -am x';
    expect(bash(`${work}; touch /opt/cache/x ${MAIN}/docs/x`)).toBeUndefined();
    expect(bash(`touch ${MAIN}/src/x`)).toBeDefined();
  });
});

describe('for Codex', () => {
  const args = ['--agent', 'codex'];
  const patch = (body) => ({ command: `*** Begin Patch\n${body}\n*** End Patch\n` });

  test('every file of a patch is judged, but not its content', () => {
    const { call, bash, MAIN, OWN } = setUp();
    const apply = (body) => call('apply_patch', patch(body), { args });
    expect(apply(`*** Add File: a\n+a\n*** Delete File: ${MAIN}/README.md`)).toContain(`${OWN}/README.md`);
    expect(apply('*** Update File: README.md\n*** Move to: ../other/b\n@@\n-hello\n+bye')).toContain(`${OWN}/b`);
    expect(apply(`*** Update File: a\n@@\n *** Add File: ${MAIN}/a\n+*** Add File: ${MAIN}/b`)).toBeUndefined();
    const typed = `apply_patch <<'END'\n${patch(`*** Add File: ${MAIN}/c\n+c`).command}END`;
    expect(bash(typed, { args })).toContain(`${OWN}/c`);
  });

  test("the session's root decides, not the folder of the call or an inherited variable", () => {
    const { bash, OWN, OTHER } = setUp();
    expect(bash('touch x', { args, cwd: OTHER, env: { CLAUDE_PROJECT_DIR: OTHER } })).toContain(`${OWN}/x`);
  });
});
