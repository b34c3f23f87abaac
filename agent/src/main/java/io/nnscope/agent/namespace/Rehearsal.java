package io.nnscope.agent.namespace;

import io.nnscope.agent.ledger.Budget;
import io.nnscope.agent.ledger.Globs;
import io.nnscope.agent.ledger.Ledger;
import io.nnscope.agent.ledger.Slicer;
import io.nnscope.agent.ledger.TimeBudget;
import java.util.function.Function;

/**
 * Runs the code of the read lock's slices on a throwaway ledger without the lock, so that the JVM
 * does not load or interpret it while clients wait. It only reads Hadoop's objects.
 */
final class Rehearsal implements Slicer {
  /** HotSpot compiles a method after 200 calls. */
  private static final int SLICES = 400;

  private final TimeBudget briefest = new TimeBudget(0);
  private final Ledger<?> throwaway;

  Rehearsal(Ledger<?> throwaway) {
    this.throwaway = throwaway;
  }

  Rehearsal begin(Globs prefixes) {
    try {
      throwaway.begin(prefixes);
    } catch (RuntimeException changedMeanwhile) {
      // Clients were writing. What was not rehearsed is merely slower the first time.
    }
    return this;
  }

  void countAndCopy() throws InterruptedException {
    try {
      for (int i = 0; i < SLICES; i++) {
        throwaway.lookAhead(briefest.renew());
        slice(throwaway::count);
      }
      throwaway.copy(() -> 0, 1, Globs.NONE, this);
    } catch (RuntimeException changedMeanwhile) {
      // As above.
    }
  }

  @Override
  public <T> T slice(Function<Budget, T> work) {
    return work.apply(briefest.renew());
  }
}
