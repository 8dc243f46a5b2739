import { defineGate } from './engine/gate.js';

export default defineGate({ id: 'memory-index', kind: 'prohibition', description: 'Not built yet.' });
