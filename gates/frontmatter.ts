import { defineGate } from './engine/gate.js';

export default defineGate({ id: 'frontmatter', kind: 'prohibition', description: 'Not built yet.' });
