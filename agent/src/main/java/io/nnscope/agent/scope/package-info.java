/**
 * Puts the subjects together for one NameNode, and runs the threads that publish them. Knows no
 * Hadoop class.
 */
package io.nnscope.agent.scope;
