import fs from 'node:fs';
import path from 'node:path';
import { exists, read, succeeded } from '../support/sandbox';

// The shell reads the clock, so that the cost of starting a child from this large process is in neither figure.
const TIMER = 'start=$EPOCHREALTIME; "$@"; code=$?; { echo "$start $EPOCHREALTIME"; times; } > "$0"; exit $code';

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** A side is a function that prepares a round, and returns `{ command, check, ...options of box.exec }`. */
function play(box, side, wrapper, env) {
  const { command, check, ...options } = side();
  const out = box.exec(wrapper[0], [...wrapper.slice(1), ...command], {
    timeout: 1800e3,
    ...options,
    env: { ...options.env, ...env },
  });
  succeeded(out);
  check?.(out);
}

/** By the clock, or with `cpu` the processor time of the command and all that it has waited for. */
function milliseconds(box, side, cpu) {
  const file = path.join(box.root, 'clock');
  play(box, side, ['bash', '--norc', '-c', TIMER, file]);
  const [clock, , children] = read(file).split('\n');
  const [start, end] = clock.split(' ').map(Number);
  const spent = [...children.matchAll(/(\d+)m([\d.]+)s/g)].reduce((sum, [, m, s]) => sum + m * 60 + Number(s), 0);
  return (cpu ? spent : end - start) * 1000;
}

/** A round that is not timed: the largest process's peak memory, and the git processes that git has not started. */
function footprint(box, side) {
  const [peak, calls] = ['peak', 'git-calls'].map((name) => path.join(box.root, name));
  fs.rmSync(calls, { force: true });
  // A spy on PATH would make a spare stale.
  play(box, side, ['time', '-f', '%M', '-o', peak], { GIT_TRACE2_EVENT: calls });
  const starts = exists(calls) ? read(calls).match(/^\{"event":"start","sid":"[^/"]*"/gm) : [];
  return { mib: Number(read(peak)) / 1024, gits: starts?.length ?? 0 };
}

/** Times both sides in turn, each going first in every other round. */
export function compare(box, { ours, baseline, rounds, cpu }) {
  footprint(box, baseline);
  milliseconds(box, ours);
  const { mib, gits } = footprint(box, ours);
  const pairs = Array.from({ length: rounds }, (_, round) => {
    const times = (round % 2 ? [ours, baseline] : [baseline, ours]).map((side) => milliseconds(box, side, cpu));
    return round % 2 ? times : times.reverse();
  });
  return {
    ratio: median(pairs.map(([one, other]) => one / other)),
    ms: median(pairs.map(([one]) => one)),
    baselineMs: median(pairs.map(([, other]) => other)),
    mib,
    gits,
  };
}
