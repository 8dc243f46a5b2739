import { defineGate } from './engine/gate.js';

export default defineGate({ id: 'read-only', kind: 'prohibition', description: 'Not built yet.' });
