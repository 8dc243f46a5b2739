import { defineGate } from './engine/gate.js';

export default defineGate({ id: 'commands', kind: 'prohibition', description: 'Not built yet.' });
