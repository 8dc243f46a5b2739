import { defineGate } from './engine/gate.js';

export default defineGate({ id: 'read-before-edit', kind: 'prohibition', description: 'Not built yet.' });
