/**
 * Durations and timed events, handed from hooks to the publisher without either waiting for the
 * other.
 */
package io.nnscope.agent.timing;
