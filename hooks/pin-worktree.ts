import { runHook } from '../lib/agents/hook';
import { pinHook } from '../lib/agents/pin-hook';

runHook(pinHook);
