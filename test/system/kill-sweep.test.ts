import { describe, test } from 'vitest';
import { dice, everyStep, LAYOUTS, OPERATIONS, sweep, world } from '../support/crash';

describe.each(Object.keys(LAYOUTS))('%s', (layout) => {
  describe.each(Object.keys(OPERATIONS))('%s', (operation) => {
    test('killed at every step', () => sweep(world(layout), operation, everyStep));

    test('killed, and again at every step of the recovery', () =>
      sweep(world(layout), operation, async (steps, stepsOfRecovery) => {
        const first = Math.ceil(steps * (operation === 'create' ? 0.9 : 0.5));
        return everyStep(await stepsOfRecovery(first)).map(([again]) => [first, again]);
      }));

    test('killed three times in a row', () => {
      const roll = dice(3);
      return sweep(world(layout), operation, (steps) => everyStep(4).map(() => [roll(steps), roll(8), roll(8)]));
    });
  });
});

test.each(Object.keys(OPERATIONS))('%s with every step failing in turn', (operation) =>
  sweep(world(), operation, everyStep, 'EIO'),
);
