/**
 * Counts what goes wrong inside nnscope, and switches off a feature that keeps failing. Uses
 * nothing else of nnscope.
 */
package io.nnscope.agent.fault;
