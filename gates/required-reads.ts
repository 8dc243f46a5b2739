import { defineGate } from './engine/gate.js';

export default defineGate({ id: 'required-reads', kind: 'prohibition', description: 'Not built yet.' });
