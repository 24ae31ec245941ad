import { checkpointHook } from '../lib/agents/checkpoint/hook';
import { runHook } from '../lib/agents/hook';

runHook(checkpointHook);
