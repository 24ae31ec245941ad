import { createHook } from '../lib/agents/claude/create-hook';
import { runHook } from '../lib/agents/hook';

runHook(createHook);
