package io.nnscope.agent.ledger;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;

/**
 * The latest directories to become tracked or configured. A copy chooses its directories before it
 * waits for the lock, and would lack these.
 */
final class Newcomers<N> {
  /** They are copied under the lock. */
  static final int LIMIT = 500;

  private final Deque<Region<N>> latest = new ArrayDeque<>(LIMIT);
  private volatile int arrivals;

  @SuppressWarnings("NonAtomicVolatileUpdate") // Only the lock's holder writes it.
  void add(Region<N> region) {
    if (latest.size() == LIMIT) {
      latest.removeFirst();
    }
    latest.addLast(region);
    arrivals++;
  }

  /** Needs no lock. */
  int mark() {
    return arrivals;
  }

  /** Hands over those that came after the mark, and forgets all. */
  void takeSince(int mark, Collection<Region<N>> into) {
    for (int left = arrivals - mark; left > 0 && !latest.isEmpty(); left--) {
      into.add(latest.removeLast());
    }
    latest.clear();
  }
}
