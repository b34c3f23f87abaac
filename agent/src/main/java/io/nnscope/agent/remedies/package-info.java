/**
 * Says which known pattern a hot spot matches, and sizes what an operator can do. It only reads
 * HDFS and only prints commands.
 */
package io.nnscope.agent.remedies;
