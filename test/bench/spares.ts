// Creations with `prepare`, on real packages from the registry.
import { describe, expect, test } from 'vitest';
import { exists, payload, sandbox, succeeded } from '../support/sandbox';
import { fillersIn, spareLog } from '../support/spares';
import { toolEnvironment } from '../support/toolchains';
import { fileTree, largeRepo } from './fixtures';
import { compare } from './measure';
import { program, report } from './report';

/** A web application's: about 30,000 files. */
const DEPENDENCIES = {
  '@babel/core': '7.26.0',
  '@babel/preset-env': '7.26.0',
  '@mui/material': '6.3.0',
  'core-js': '3.39.0',
  'date-fns': '4.1.0',
  eslint: '9.17.0',
  express: '4.21.2',
  jest: '29.7.0',
  lodash: '4.17.21',
  'lucide-react': '0.469.0',
  react: '18.3.1',
  'react-dom': '18.3.1',
  ramda: '0.30.1',
  rxjs: '7.8.1',
  typescript: '5.7.2',
  vite: '6.0.6',
  webpack: '5.97.1',
};

const INSTALLERS = {
  npm: { lock: 'npm install', install: 'npm ci --prefer-offline', limit: 0.02 },
  pnpm: { lock: 'pnpm install', install: 'pnpm install --frozen-lockfile --prefer-offline', limit: 0.1 },
};

let serial = 0;

/** Neither a fill nor the writing back of an earlier round runs beside a round. */
function settle(box) {
  while (fillersIn(box).length > 0) box.exec('sleep', ['0.2']);
  box.exec('sync', ['-f', box.root], { timeout: 600e3 });
}

/** A side that creates through Claude Code's hook. `first` runs before each round. */
function creation(box, repo, { makes, log, first }) {
  return () => {
    first?.();
    settle(box);
    const input = payload('worktree-create.flag-name', { cwd: repo, name: `new-${++serial}` });
    const check = ({ stdout }) => {
      expect(exists(stdout.trim(), makes)).toBe(true);
      expect(spareLog(box, stdout.trim())).toMatch(log);
    };
    return { command: [program('create')], cwd: repo, env: { CLAUDE_PID: String(process.pid) }, input, check };
  };
}

function byHand(box, repo, install = 'true') {
  return () => {
    settle(box);
    const script = `git worktree add -q "$0" && cd "$0" && ${install}`;
    return { command: ['sh', '-c', script, `.claude/worktrees/new-${++serial}`], cwd: repo };
  };
}

function warmedUp(box, repo) {
  return succeeded(box.exec(program('treekeep'), ['create', `first-${++serial}`], { cwd: repo, timeout: 600e3 }));
}

function application(installer) {
  const box = sandbox();
  // Only the installer needs the registry's certificates. In this variable, every Node would load them as it starts.
  const { NODE_EXTRA_CA_CERTS, ...route } = toolEnvironment(box);
  Object.assign(box.env, { npm_config_cafile: NODE_EXTRA_CA_CERTS }, route);
  const repo = box.repo('app', {
    files: { 'package.json': { name: 'app', private: true, dependencies: DEPENDENCIES } },
  });
  const script = `${INSTALLERS[installer].lock} >&2 && git add -A && git commit -qm lock && find node_modules -type f`;
  const { stdout } = succeeded(box.exec('sh', ['-c', script], { cwd: repo, timeout: 1800e3 }));
  return { box, repo, files: stdout.split('\n').length - 1 };
}

describe('a spare', () => {
  test.each(Object.keys(INSTALLERS))('with %s', (installer) => {
    const { install, limit } = INSTALLERS[installer];
    const { box, repo, files } = application(installer);
    expect(files).toBeGreaterThanOrEqual(30_000);
    box.configure({ prepare: [install] });
    warmedUp(box, repo);
    const ours = creation(box, repo, { makes: 'node_modules/react/package.json', log: /^claimed$/ });
    const measured = compare(box, { ours, baseline: byHand(box, repo, install), rounds: 5 });
    const against = `\`git worktree add && ${install.split(' --')[0]}\``;
    report(`create from a spare: ${installer}, ${files} files of dependencies`, against, limit, measured);
  });

  test('with many tracked files', () => {
    const box = sandbox();
    const repo = largeRepo(box, { files: 20_000 });
    box.configure({ prepare: ['true'] });
    warmedUp(box, repo);
    const ours = creation(box, repo, { makes: Object.keys(fileTree(20_000, 'src')).at(-1), log: /^claimed$/ });
    const measured = compare(box, { ours, baseline: byHand(box, repo), rounds: 7 });
    report('create from a spare: 20000 tracked files', '`git worktree add`', 0.4, measured);
  });

  test('that is not at hand', () => {
    const { install } = INSTALLERS.pnpm;
    const { box, repo } = application('pnpm');
    const side = (settings, log) => {
      const first = () => {
        settle(box);
        box.configure({});
        succeeded(box.exec(program('prune'), [], { cwd: repo }));
        box.configure(settings);
      };
      return creation(box, repo, { makes: 'node_modules/react/package.json', log, first });
    };
    const [ours, baseline] = [side({ prepare: [install] }, /no spare yet/), side({ setup: [install] }, /^$/)];
    const measured = compare(box, { ours, baseline, rounds: 7 });
    report('create with no spare at hand: pnpm', 'The same command in `setup`', 1.05, measured);
  });
});
