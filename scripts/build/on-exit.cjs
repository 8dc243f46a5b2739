// Stands in for signal-exit, which proper-lockfile loads. Its signal handlers would hold Ctrl+C and SIGTERM back until
// all synchronous work is done. A lock that a signal leaves behind goes stale by itself.
module.exports = (cleanUp) => void process.on('exit', cleanUp);
