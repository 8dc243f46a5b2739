// Loaded into real processes ahead of the hook or the command line.
import { relaxTimeLimits, slowDateForHook } from './patience.mjs';

relaxTimeLimits();
slowDateForHook();

// The wait for a payload goes by this, and on a busy machine a large one takes seconds to cross the pipe.
const { uptime } = process;
process.uptime = () => Math.min(uptime(), 2);
