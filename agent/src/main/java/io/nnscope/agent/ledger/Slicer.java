package io.nnscope.agent.ledger;

import java.util.function.Function;

/** Runs work under the namespace's read lock, a little at a time. */
public interface Slicer {
  /** Takes the lock once, and returns what the work returned. */
  <T> T slice(Function<Budget, T> work) throws InterruptedException;
}
