// vitest runs a setup file anew for each test file, but not what it imports.
import './install.mjs';
