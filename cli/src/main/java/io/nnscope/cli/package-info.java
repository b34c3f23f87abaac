/**
 * The {@code nnscope} command: a client of the contract in {@code jmx-exporter}, with no Hadoop on
 * its class path.
 */
package io.nnscope.cli;
