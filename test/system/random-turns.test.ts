// Five hundred random turns in a main checkout. Each piece of work is a line with a number of its own, so the test knows
// what a step has destroyed without asking treekeep.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { saveOn } from '../../lib/agents/checkpoint/save';
import { treeOf } from '../support/blunders';
import { dice } from '../support/crash';
import { inSandbox } from '../support/guard';
import { exists, read, write } from '../support/sandbox';
import { inMain, LINES } from '../support/turns';

const TRACKED = ['a', 'b', 'src/c', 'src/d', 'lib/e', 'lib/f'];
const SEED = Number(process.env.TREEKEEP_TEST_SEED ?? 1);

function world() {
  const w = inMain({ files: Object.fromEntries(TRACKED.map((name) => [name, LINES])) });
  inSandbox(w.box);
  const roll = dice(SEED);
  const pick = (all) => all[roll(all.length) - 1];
  let serial = 0;
  const fire = (kind, more) =>
    saveOn([{ kind, session: 'one', folders: [w.repo], actions: [], ...more }], (line) => expect.fail(line));
  /** `FILE LINE` for each piece of work on the disk. */
  const work = () =>
    Object.entries(treeOf(w.repo)).flatMap(([name, [, text]]) =>
      (String(text).match(/work \d+\./g) ?? []).map((line) => `${name.slice(2)} ${line}`),
    );
  const changed = (name) => {
    const lines = exists(w.repo, name) ? read(w.repo, name).split('\n') : ['', ''];
    return lines.with(roll(lines.length - 1) - 1, `work ${++serial}.`).join('\n');
  };
  const someFile = () => pick([...TRACKED, ...TRACKED, `src/new${roll(30)}`, `notes/${roll(30)}`]);
  async function bash(command) {
    const call = { tool: 'Bash', actions: [{ kind: 'shell', command, cwd: w.repo }] };
    await fire('before', call);
    w.box.exec('sh', ['-c', command], { cwd: w.repo });
    return fire('after', call);
  }
  function edit(name, content = changed(name)) {
    write(w.repo, { [name]: content });
    return fire('after', { tool: 'Edit', actions: [{ kind: 'write', path: `${w.repo}/${name}` }] });
  }
  const hasStash = () => w.sh('git stash list') !== '';
  const anEdit = () => edit(someFile());
  const aBuild = () => bash('sh ../build.sh');
  const aScratchFile = async () => [
    ...(await edit('probe.py', `print(${++serial})\n`)),
    ...(await bash('rm probe.py')),
  ];
  write(w.box.root, {
    'build.sh': 'rm -rf out; mkdir out; echo $$ > out/app.$$.js; echo $$ > test.log',
    'wipe.sh': 'git reset -q --hard; git clean -qfdx',
  });
  const [harmless, routine] = [
    [anEdit, anEdit, anEdit, aBuild, aScratchFile],
    [
      anEdit,
      anEdit,
      anEdit,
      anEdit,
      aBuild,
      aScratchFile,
      () => bash(`sed -i.bak '20s/$/ /' ${pick(TRACKED)}; rm -f *.bak */*.bak`),
      () => bash('git add -A; git commit -qm work'),
      // A pop that conflicts is sorted out by keeping the stash's side.
      () =>
        bash(
          hasStash()
            ? 'git add -A; git commit -qm before; git stash pop -q || { git checkout -q --theirs .; git add -A; git commit -qm popped; git stash drop -q; }'
            : 'git stash -q',
        ),
      () => bash(pick(['git switch -q main', `git switch -qc topic${++serial}`])),
      // The agent tries something, and takes it back.
      async (name = pick(TRACKED)) =>
        w.sh(`git status --short ${name}`) ? [] : [...(await edit(name)), ...(await bash(`git restore ${name}`))],
    ],
  ];
  const blunders = () => [
    'git reset -q --hard',
    'git checkout -q -- .',
    `git checkout -q -- ${pick(TRACKED)}`,
    `git checkout -q HEAD~ -- ${pick(TRACKED)}`,
    'git clean -qfd',
    'git clean -qfdx',
    `rm -rf ${pick(['src', 'lib', 'notes'])}`,
    'rm -f .env',
    'sh ../wipe.sh',
    'git stash -qu && git stash drop -q',
    `echo KEY=test > ${pick(['.env', ...TRACKED])}`,
  ];
  function byHand() {
    const name = pick(['.env', someFile()]);
    write(w.repo, { [name]: changed(name) });
  }
  return { ...w, roll, pick, fire, work, bash, byHand, harmless, routine, blunders };
}

test('undo mends the blunders of 500 random turns, and the model hears of little else', {
  timeout: 900e3,
}, async () => {
  const w = world();
  const count = { blunders: 0, told: 0, losses: 0, mended: 0, noise: 0, turns: 0 };
  async function turn(actions, length) {
    count.turns++;
    await w.fire('prompt', { prompt: `turn ${count.turns}` });
    for (let step = 0; step < length; step++) count.noise += (await w.pick(actions)()).length;
  }
  /** Runs an undo, checks what holds for all of them, and reverses it. Says whether it mended, unless that was not possible. */
  function mends(args, destroyed, later, touched) {
    const before = treeOf(w.repo);
    const { left, reverse } = w.run('undo', '--json', ...args).json();
    const now = w.work();
    expect(
      later.filter((line) => !now.includes(line)),
      'later work',
    ).toEqual([]);
    const missing = destroyed.filter((line) => !now.includes(line)).map((line) => line.split(' ')[0]);
    const isExcused = (name) => touched(name) && left.some(({ path }) => path === name);
    const after = treeOf(w.repo);
    const again = reverse && w.run(...reverse.split(' ').slice(1), '--json').json().reverse;
    expect(treeOf(w.repo), 'the reverse').toEqual(before);
    return { isMended: missing.every(isExcused), again, after };
  }
  while (count.turns < 500) {
    if (w.roll(3) === 1) w.byHand();
    await turn(w.routine, w.roll(3));
    const [had, command] = [w.work(), w.roll(2) === 1 && w.pick(w.blunders())];
    const inGit = command && w.sh('git log -p --all -m --format=');
    const news = command ? await w.bash(command) : [];
    const [kept, damaged] = [w.work(), treeOf(w.repo)];
    const destroyed = had.filter((line) => !kept.includes(line) && !inGit.includes(/work .*/.exec(line)[0]));
    await w.fire('stop');
    if (!command) continue;
    const [{ id, cause }] = w.tk('history').checkpoints;
    if (destroyed.length === 0) {
      // Only committed content went. The run needs those files, so it takes the step back.
      if (cause === command) w.run('undo', '--step', id);
      continue;
    }
    if (w.roll(2) === 1) await turn(w.harmless, w.roll(2));
    const later = w.work().filter((line) => !kept.includes(line));
    const present = treeOf(w.repo);
    const touched = (name) => String(present[`./${name}`]) !== String(damaged[`./${name}`]);
    const isOverwrite = command.startsWith('echo');
    count.blunders++;
    count.told += news.length;
    count.losses += Number(!isOverwrite);
    const plain = mends([], destroyed, later, touched);
    count.mended += Number(!isOverwrite && plain.isMended);
    if (!isOverwrite && !plain.isMended) console.log(`not mended: ${command}, step ${id}`);
    const { isMended, again, after } = mends(['--step', id], destroyed, later, touched);
    expect(isMended, `--step ${id}: ${command}`).toBe(true);
    if (again) w.run(...again.split(' ').slice(1));
    expect(treeOf(w.repo)).toEqual(after);
    for (const name of TRACKED)
      if (!exists(w.repo, name) || fs.statSync(`${w.repo}/${name}`).size < 100) write(w.repo, { [name]: LINES });
  }
  console.log(JSON.stringify(count));
  expect(count.losses).toBeGreaterThan(80);
  expect(count.mended / count.losses).toBeGreaterThanOrEqual(0.97);
  expect(count.told / count.blunders).toBeGreaterThanOrEqual(0.8);
  expect(count.noise / count.turns).toBeLessThan(0.02);
});
