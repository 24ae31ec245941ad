import { guardHook } from '../lib/agents/guard/hook';
import { runHook } from '../lib/agents/hook';

runHook(guardHook);
