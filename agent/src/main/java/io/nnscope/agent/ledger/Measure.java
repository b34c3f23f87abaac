package io.nnscope.agent.ledger;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;

/** Counts the subtree that a delete or rename takes, within a hook's budget. */
final class Measure<N> {
  private final Regions<N> regions;
  private final Tree<N> tree;
  private final long smallFileBytes;

  Measure(Regions<N> regions, long smallFileBytes) {
    this.regions = regions;
    this.tree = regions.tree;
    this.smallFileBytes = smallFileBytes;
  }

  /** Returns false if the budget ran out, leaving in {@code into} what was seen until then. */
  boolean subtree(N top, Counts into, Budget budget) {
    if (!addOne(top, into.clear())) {
      return true;
    }
    Deque<Iterator<N>> open = new ArrayDeque<>();
    open.push(tree.children(top).iterator());
    while (!open.isEmpty()) {
      if (!open.element().hasNext()) {
        open.pop();
        continue;
      }
      N child = open.element().next();
      long blocksBefore = into.blocks();
      if (addOne(child, into)) {
        open.push(tree.children(child).iterator());
      }
      if (!budget.spend(tree.isFile(child) ? 1 + (int) (into.blocks() - blocksBefore) : 1)) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether the node's children are still to be counted. */
  private boolean addOne(N node, Counts into) {
    boolean isDirectory = tree.isDirectory(node);
    Region<N> region = isDirectory ? regions.of(node) : null;
    if (region != null && region.totals != null) {
      into.add(region.totals, 1);
      return false;
    }
    into.addNode(tree, node, smallFileBytes);
    return isDirectory;
  }
}
