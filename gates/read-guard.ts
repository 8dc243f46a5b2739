import { defineGate } from './engine/gate.js';

export default defineGate({ id: 'read-guard', kind: 'prohibition', description: 'Not built yet.' });
