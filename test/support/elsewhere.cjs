// For `node --require`: another host name (AS_HOST) or system (AS_SYSTEM), and a list of the programs started (STARTED).
const childProcess = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');

const { AS_HOST, AS_SYSTEM, STARTED } = process.env;
if (AS_HOST) os.hostname = () => AS_HOST;
if (AS_SYSTEM) Object.defineProperty(process, 'platform', { value: AS_SYSTEM });
for (const name of STARTED ? ['spawn', 'spawnSync', 'execFileSync'] : []) {
  const original = childProcess[name];
  childProcess[name] = (program, ...rest) => {
    fs.appendFileSync(STARTED, `${program}\n`);
    return original(program, ...rest);
  };
}
