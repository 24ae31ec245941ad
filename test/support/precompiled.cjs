// `node precompiled.cjs BUNDLE ARGS` is `node BUNDLE ARGS` without the compiling, which the tests would repeat
// thousands of times. Should V8 refuse the bytecode, it compiles the source as usual.
const { readFileSync, writeFileSync } = require('node:fs');
const { basename, join } = require('node:path');
const { Script } = require('node:vm');

const bytecodeOf = (bundle) => join(bundle, '../..', `${basename(bundle)}.bytecode`);

function compile(filename, cachedData) {
  const source = readFileSync(filename, 'utf8').replace(/^#!.*/, '');
  return new Script(`(function (require, module, __filename) {${source}\n})`, { filename, cachedData });
}

/** Compiles every function, as the executable's build does, and saves that beside the bundle's `dist/`. */
exports.precompile = (bundle) => {
  const { setFlagsFromString } = require('node:v8');
  setFlagsFromString('--no-lazy');
  const script = compile(bundle);
  setFlagsFromString('--lazy');
  writeFileSync(bytecodeOf(bundle), script.createCachedData());
};

if (require.main === module) {
  process.argv.splice(1, 1);
  const bundle = process.argv[1];
  compile(bundle, readFileSync(bytecodeOf(bundle))).runInThisContext()(require, { exports: {} }, bundle);
}
