package io.nnscope.agent.gc;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

/**
 * Places the JVM's GC times, which count from its start, on the monotonic clock. The start time
 * comes from the wall clock; if that has been set since, the arrival of notifications corrects it.
 */
final class JvmStart {
  private static final long DOUBT_NANOS = MILLISECONDS.toNanos(100);
  private static final int LATE_ARRIVALS_TO_CORRECT = 5;

  private long nanos;
  private int lateArrivals;
  private long leastDelay;

  JvmStart(long nanos) {
    this.nanos = nanos;
  }

  /**
   * Returns when a pause ended, given its end since the JVM's start and when its notification came.
   */
  long place(long endMillis, long arrival) {
    long delay = arrival - (nanos + MILLISECONDS.toNanos(endMillis));
    leastDelay = lateArrivals == 0 ? delay : Math.min(leastDelay, delay);
    lateArrivals = delay > DOUBT_NANOS ? lateArrivals + 1 : 0;
    if (delay < 0 || lateArrivals == LATE_ARRIVALS_TO_CORRECT) {
      nanos += leastDelay;
      lateArrivals = 0;
    }
    return nanos + MILLISECONDS.toNanos(endMillis);
  }
}
