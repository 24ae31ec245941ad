export type Arguments = ReturnType<typeof readArguments>;

/**
 * Splits a command line as getopt does. `valued` names the options that take a value; one that ends in `?` takes only
 * an attached value. With `inOrder`, options end at the first operand.
 */
export function readArguments(args: string[], valued = '', inOrder = false) {
  const takes = valued.split(' ');
  const options: [name: string, value: string][] = [];
  const operands: string[] = [];
  let ended = false;
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? '';
    if (ended || arg[0] !== '-' || arg === '-') {
      operands.push(arg);
      ended ||= inOrder;
    } else if (arg === '--') ended = true;
    else if (arg[1] === '-') {
      const equals = arg.indexOf('=');
      const name = arg.slice(2, equals < 0 ? undefined : equals);
      options.push([name, equals >= 0 ? arg.slice(equals + 1) : takes.includes(name) ? (args[++index] ?? '') : '']);
    } else {
      for (let at = 1; at < arg.length; at++) {
        const name = arg.charAt(at);
        const required = takes.includes(name);
        const last = required || takes.includes(`${name}?`);
        options.push([name, last ? arg.slice(at + 1) || (required ? (args[++index] ?? '') : '') : '']);
        if (last) break;
      }
    }
  }
  // Each of these takes names without dashes, separated by spaces: `has('r R recursive')`.
  const values = (names: string) => {
    const wanted = names.split(' ');
    return options.filter(([name]) => wanted.includes(name)).map(([, value]) => value);
  };
  const has = (names: string) => values(names).length > 0;
  return { operands, values, has, value: (names: string) => values(names).at(-1) };
}

/** `list` has words that are separated by spaces. */
export const isIn = (word: string | undefined, list: string): boolean =>
  !!word && list.includes(word) && list.split(' ').includes(word);

/** Looks a command up in a table whose keys may list several names. */
export function rowOf<T>(table: Record<string, T>, name: string): T | undefined {
  for (const names in table) if (isIn(name, names)) return table[names];
  return undefined;
}
