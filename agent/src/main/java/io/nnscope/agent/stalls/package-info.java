/**
 * Merges long holds, GC pauses, freezes of the process and floods of calls into one timeline of
 * explained stalls.
 */
package io.nnscope.agent.stalls;
