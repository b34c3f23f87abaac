/**
 * The only package that knows Hadoop's classes and Byte Buddy. It matches Hadoop by the shape of
 * its classes, never by version, and hands everything to the subjects in their own terms.
 */
package io.nnscope.agent.hadoop;
