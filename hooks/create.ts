import { createHook } from '../lib/agents/claude/create-hook';
import { runHook } from '../lib/agents/hook';
import { fillOrder } from '../lib/workspace/prepare/spare/start';
import { fillSpare } from '../lib/workspace/spare';

const order = fillOrder();
if (order) fillSpare(order);
else runHook(createHook);
