// Loaded into real processes ahead of the hook or the command line.
import { relaxTimeLimits, slowDateForHook } from './patience.mjs';

relaxTimeLimits();
slowDateForHook();
