import { defineGate } from './engine/gate.js';

export default defineGate({ id: 'self-protect', kind: 'prohibition', description: 'Not built yet.' });
