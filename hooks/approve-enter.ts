import { approveHook } from '../lib/agents/claude/approve-hook';
import { runHook } from '../lib/agents/hook';

runHook(approveHook);
