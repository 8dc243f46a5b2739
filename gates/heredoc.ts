import { defineGate } from './engine/gate.js';

export default defineGate({ id: 'heredoc', kind: 'prohibition', description: 'Not built yet.' });
