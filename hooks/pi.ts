import { createBashToolDefinition, createLocalBashOperations } from '@earendil-works/pi-coding-agent';
import { parseKey, truncateToWidth } from '@earendil-works/pi-tui';
import type { Pi } from '../lib/agents/pi/api';
import { extend } from '../lib/agents/pi/extension';
import { printError as print } from '../lib/system/stdio';

export default function treekeep(pi: Pi): void {
  extend(pi, { createBashToolDefinition, createLocalBashOperations, parseKey, truncateToWidth, print });
}
