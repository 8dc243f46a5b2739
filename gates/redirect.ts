import { defineGate } from './engine/gate.js';

export default defineGate({ id: 'redirect', kind: 'prohibition', description: 'Not built yet.' });
