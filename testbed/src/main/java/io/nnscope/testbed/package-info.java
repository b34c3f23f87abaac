/**
 * Starts real HDFS processes on loopback with the packaged jars, gives them work, and always stops
 * them.
 */
package io.nnscope.testbed;
