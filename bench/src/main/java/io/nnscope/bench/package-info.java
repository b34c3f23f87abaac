/**
 * Measures what nnscope costs: the *Benchmark classes with JMH, on a NameNode inside the fork, and
 * the sections of {@link io.nnscope.bench.Bench} on whole processes. May use everything else.
 */
package io.nnscope.bench;
