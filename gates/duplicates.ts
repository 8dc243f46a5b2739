import { defineGate } from './engine/gate.js';

export default defineGate({ id: 'duplicates', kind: 'prohibition', description: 'Not built yet.' });
