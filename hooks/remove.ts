import { removeHook } from '../lib/agents/claude/remove-hook';
import { runHook } from '../lib/agents/hook';

runHook(removeHook);
