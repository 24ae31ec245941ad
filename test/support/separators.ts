// On Windows, git and the tests write C:/app/a where Node writes C:\app\a. There, expectations take them for the same.
import { chai } from 'vitest';

const MATCHERS = 'toBe toEqual toContain toContainEqual toMatch toMatchObject'.split(' ');

const slashedIn = (text) => text.replace(/\b[A-Z]:[\\/][^\s'"]*/g, (path) => path.replace(/\\+/g, '/'));

function respelled(value) {
  if (typeof value === 'string') return slashedIn(value);
  if (Array.isArray(value)) return value.map(respelled);
  if (value?.asymmetricMatch) return Object.assign(value, { sample: respelled(value.sample) });
  if (value instanceof Error) return Object.assign(value, respelled({ ...value }));
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([key, one]) => [slashedIn(key), respelled(one)]));
}

const lenient = (original) =>
  function (expected) {
    // `toBe` asks of objects whether they are the same one.
    const actual = chai.util.flag(this, 'object');
    if (actual === expected) return original.call(this, expected);
    chai.util.flag(this, 'object', respelled(actual));
    return original.call(this, respelled(expected));
  };

if (process.platform === 'win32') for (const name of MATCHERS) chai.Assertion.overwriteMethod(name, lenient);
