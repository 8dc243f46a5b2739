declare const PREFLIGHT_BUILD_ID: string | undefined;

/** Changes with every change to the code, so that no release trusts another's caches. The build supplies it. */
export const BUILD_ID: string = typeof PREFLIGHT_BUILD_ID === 'string' ? PREFLIGHT_BUILD_ID : 'source';
