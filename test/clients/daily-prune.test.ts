import path from 'node:path';
import { inject, test } from 'vitest';
import { expectDailyPrune } from '../support/daily';
import { sandbox } from '../support/sandbox';

test.each([
  ['prune', []],
  ['treekeep', ['prune']],
])('prune --daily from the executable %s', (name, args) => {
  const box = sandbox();
  const program = path.join(inject('executables'), name);
  return expectDailyPrune(box, (options) => box.exec(program, [...args, '--daily'], options));
});
