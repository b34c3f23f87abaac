package io.nnscope.agent.namespace;

import io.nnscope.agent.ledger.Globs;
import io.nnscope.agent.ledger.Names;
import io.nnscope.agent.ledger.Slicer;
import io.nnscope.agent.ledger.Tree;
import io.nnscope.agent.ledger.Walk;
import java.util.Optional;

/** One reader's look at a directory that exists and is not hidden. */
public final class Visit<N> {
  public final Tree<N> tree;
  public final String path;
  public final N directory;

  /** The hidden prefixes that are alive at this path. */
  public final Globs hidden;

  public final HeapModel heap;
  public final Slicer slicer;
  public final long deadlineNanos;

  public Visit(
      Tree<N> tree, String path, Globs allHidden, HeapModel heap, Slicer slicer, long deadlineNanos)
      throws InterruptedException {
    // The same words for hidden and missing, or a reader could probe for hidden names.
    Optional<N> found =
        allHidden.cutAtMatch(path).equals(path)
            ? slicer.slice(budget -> Optional.ofNullable(Names.directoryAt(tree, path)))
            : Optional.empty();
    this.directory =
        found.orElseThrow(
            () ->
                new IllegalArgumentException(
                    "no such directory, or it is below a hidden prefix: " + path));
    Globs globs = allHidden;
    for (String name : Names.split(path)) {
      globs = globs.below(name);
    }
    this.tree = tree;
    this.path = path;
    this.hidden = globs;
    this.heap = heap;
    this.slicer = slicer;
    this.deadlineNanos = deadlineNanos;
  }

  /** Returns whether the walk saw everything. */
  public <F> boolean walk(Walk<N, F> walk, F facts, long maxInodes) throws InterruptedException {
    return walk.run(directory, facts, slicer, maxInodes, deadlineNanos);
  }
}
