import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { read } from '../support/sandbox';

test("the plugin has the package's version, by which Claude Code tells that there is an update", () => {
  expect(JSON.parse(read('.claude-plugin/plugin.json')).version).toBe(version);
});
