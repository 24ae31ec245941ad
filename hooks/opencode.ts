export { plugin } from '../lib/agents/opencode/plugin';
