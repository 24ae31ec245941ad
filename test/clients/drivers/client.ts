import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { scriptedModel } from './model';
import { isolatedNetwork } from './network';
import { openTerminal } from './terminal';

/**
 * A real client on the sandbox `box`, with a scripted model and no other network.
 * `client.prepare(url, cwd)` configures it and gives `{ command, env }`; `client.ready` matches its input box.
 * A launch takes `args`, `env`, and `wrapper`: a command that is given the client's command as its last arguments.
 */
export async function drive(box, client) {
  const model = scriptedModel(client.api);
  const { url, enter } = await isolatedNetwork(model.handle);
  onTestFinished(() => {
    if (model.failures.length > 0) throw model.failures[0];
  });

  function launch(cwd, args, { wrapper = [], env }) {
    const prepared = client.prepare(url, cwd);
    return {
      command: [...wrapper, ...prepared.command, ...args],
      options: { cwd, env: { ...box.env, SHELL: '/bin/bash', ...prepared.env, ...env } },
    };
  }

  /** Runs the client with `args` alone, to its end. */
  async function run(cwd, args, settings = {}) {
    const { command, options } = launch(cwd, args, settings);
    const child = spawn(enter[0], [...enter.slice(1), ...command], { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    return { code, stdout, stderr };
  }

  return {
    run,
    script: model.script,
    /** The body of every request that the model was sent. */
    requests: model.requests,
    /** Plays `steps` without a terminal. Each of the `results` has the call's `tool`, `input` and `text`. */
    async headless(cwd, steps, { args = [], ...settings } = {}) {
      const { prompt, results } = model.script(steps);
      return { ...(await run(cwd, client.headless(prompt, args), settings)), results };
    },
    /** Starts the client in a terminal, and waits for `ready`. */
    async open(cwd, { args = [], ready = client.ready, ...settings } = {}) {
      const { command, options } = launch(cwd, args, settings);
      const terminal = openTerminal(box, enter, command, options);
      await terminal.waitFor(ready);
      return {
        ...terminal,
        /** Plays `steps`, and returns their results; `until` is for a screen that comes before their end. */
        async play(steps, { until } = {}) {
          const { prompt, results, end } = model.script(steps);
          await terminal.type(prompt);
          await terminal.waitFor(until ?? end);
          return results;
        },
      };
    },
  };
}
