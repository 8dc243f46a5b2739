import { defineGate } from './engine/gate.js';

export default defineGate({ id: 'route', kind: 'prohibition', description: 'Not built yet.' });
