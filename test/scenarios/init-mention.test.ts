import { expect, test } from 'vitest';
import { sandbox, succeeded } from '../support/sandbox';

test.each([
  ['a lock file', { 'uv.lock': '' }, {}, true],
  ['a lock file in a subfolder', { 'web/yarn.lock': '' }, {}, true],
  ['no lock file but that of a test', { 'test/yarn.lock': '' }, {}, false],
  ['a settings file', { 'uv.lock': '', '.treekeep.json': {} }, {}, false],
  ["the user's own set-up", { 'uv.lock': '' }, { setup: ['git --version'] }, false],
])('only the first creation mentions init, if any: %s', (_, files, settings, isMentioned) => {
  const box = sandbox();
  const repo = box.repo('repo', { files });
  box.configure(settings);
  const mentions = (name) => succeeded(box.treekeep(repo, 'create', name)).stderr.includes('treekeep init');
  expect(['one', 'two'].map(mentions)).toEqual([isMentioned, false]);
});
