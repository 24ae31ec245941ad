import { textOf } from './model';

export const enter = (input) => ({ tool: 'EnterWorktree', input });
export const leave = { tool: 'ExitWorktree', input: { action: 'keep' } };

/** The shell words that start treekeep, as the skill gave them to the model. */
export function skillCommand({ requests }) {
  const text = requests.at(-1).messages.map(({ content }) => textOf(content));
  return /^(.*) resolve --json -- TOKEN/m.exec(text.join('\n'))[1];
}
