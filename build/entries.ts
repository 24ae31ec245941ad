export { ENTRIES } from '../lib/system/self';
