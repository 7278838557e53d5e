import type { Call } from 'keelson/core';

/** For a call that runs a script: the triggers that led to it. None of them fires again, so no loop can form. */
export const triggerChains = new WeakMap<Call, readonly string[]>();
