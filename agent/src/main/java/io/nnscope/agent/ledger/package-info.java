/**
 * The exact account of the namespace: a sparse set of tracked directories with subtree totals, the
 * booking of each change, and the census that counts what is already there. docs/design.md explains
 * why it stays exact. Sees HDFS only through {@link io.nnscope.agent.ledger.Tree}.
 *
 * <p>All state is guarded by the namespace lock: hooks hold it for writing, and nnscope's own
 * threads hold it for reading, one at a time. Methods that do without it say so.
 */
package io.nnscope.agent.ledger;
