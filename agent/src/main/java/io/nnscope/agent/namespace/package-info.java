/**
 * Runs the ledger beside a NameNode, and turns its copies into prefixes, hot spots and rankings.
 */
package io.nnscope.agent.namespace;
