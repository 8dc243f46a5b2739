import { defineGate } from './engine/gate.js';

export default defineGate({ id: 'preflight-sheet', kind: 'prohibition', description: 'Not built yet.' });
