import { COMMANDS } from '../lib/cli/commands';
import { main } from '../lib/cli/main';

main(COMMANDS, process.argv.slice(2)).then((code) => {
  process.exitCode = code;
});
