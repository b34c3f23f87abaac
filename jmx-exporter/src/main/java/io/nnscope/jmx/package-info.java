/**
 * Serves one immutable snapshot as MXBeans, JSON, Prometheus text and a page. Knows neither Hadoop
 * nor Byte Buddy, so the command line shares it.
 */
package io.nnscope.jmx;
