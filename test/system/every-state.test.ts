import { test } from 'vitest';
import { isNewGit, project } from '../support/project';
import { sandbox } from '../support/sandbox';
import { checkState, STATES } from '../support/states';

const states = Object.entries(STATES).filter(([, { only = true }]) => only);

test.for(states)('kept, and restored exactly: %s', ([, state]) => checkState(project(), state));

const inRefs = states.filter(([name]) =>
  /reflog|detached|autostash|cherry-pick|revert|bisect$|refs of|unborn/.test(name),
);

test.for(inRefs)('under reftable: %s', ([, state], { skip }) => {
  skip(!isNewGit(sandbox()));
  checkState(project({ init: ['--ref-format=reftable'] }), state);
});
