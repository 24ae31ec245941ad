import { expect, onTestFinished, test, vi } from 'vitest';
import { blockage } from '../../lib/agents/pi/redirect';
import { inTurn, sessionOfProcess } from '../../lib/agents/pi/session';

test('after an upgrade and /reload, tools that an earlier release blocked stay blocked', async () => {
  const failure = { reason: 'no such pull request', byUser: true };
  vi.stubGlobal('treekeepStay', { cwd: '/app', session: 'one', variables: [], settled: Promise.resolve(), failure });
  onTestFinished(() => vi.unstubAllGlobals());
  const session = sessionOfProcess();
  expect(await inTurn(session, async () => blockage(session))).toMatch(/^Tools are blocked .* no such pull request$/);
});
