package io.nnscope.agent.namespace;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.nnscope.agent.ledger.Budget;
import io.nnscope.agent.ledger.Slicer;
import io.nnscope.agent.ledger.TimeBudget;
import io.nnscope.agent.timing.Tally;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;

/**
 * Lends the namespace's read lock to one of nnscope's threads at a time, for under a millisecond.
 * While clients want the lock, slices are shorter and take at most a fifth of the time.
 */
final class ReadSlices implements Slicer {
  static final int REST_PER_WORK = 4;

  private static final long IDLE_SLICE_NANOS = 800_000;
  private static final long BUSY_SLICE_NANOS = 400_000;
  private static final long CONTENTION_MEMORY_NANOS = MILLISECONDS.toNanos(10);

  private final ReentrantReadWriteLock namespaceLock;

  /** The read lock admits many, but the ledger only one. */
  private final ReentrantLock turn = new ReentrantLock(true);

  private final TimeBudget idleBudget = new TimeBudget(IDLE_SLICE_NANOS);
  private final TimeBudget busyBudget = new TimeBudget(BUSY_SLICE_NANOS);
  private final Tally heldNanos = new Tally();
  private final AtomicLong longestNanos = new AtomicLong();
  private long contendedUntil = System.nanoTime();
  private long restUntil = System.nanoTime();

  ReadSlices(ReentrantReadWriteLock namespaceLock) {
    this.namespaceLock = namespaceLock;
  }

  @Override
  public <T> T slice(Function<Budget, T> work) throws InterruptedException {
    return slice(work, Long.MAX_VALUE);
  }

  /**
   * @throws IllegalStateException if the lock does not come in time
   */
  <T> T slice(Function<Budget, T> work, long patienceNanos) throws InterruptedException {
    acquire(turn, patienceNanos);
    try {
      rest();
      boolean contended = namespaceLock.isWriteLocked();
      acquire(namespaceLock.readLock(), patienceNanos);
      long start = System.nanoTime();
      try {
        return work.apply(
            (contended || start - contendedUntil < 0 ? busyBudget : idleBudget).renew());
      } finally {
        contended |= namespaceLock.hasQueuedThreads();
        long end = System.nanoTime();
        namespaceLock.readLock().unlock();
        account(start, end, contended);
      }
    } finally {
      turn.unlock();
    }
  }

  long heldNanos() {
    return heldNanos.get();
  }

  /** The longest slice since the last call. */
  long takeLongestNanos() {
    return longestNanos.getAndSet(0);
  }

  /**
   * Gives up the core even if no rest is due. The scheduler seldom takes it from a thread that has
   * just woken, and would otherwise do so in mid-hold.
   */
  private void rest() {
    do {
      // Parked, since a sleep rounds up to a millisecond.
      LockSupport.parkNanos(Math.max(1, restUntil - System.nanoTime()));
    } while (restUntil - System.nanoTime() > 0 && !Thread.currentThread().isInterrupted());
  }

  private void account(long start, long end, boolean contended) {
    heldNanos.add(end - start);
    longestNanos.set(Math.max(longestNanos.get(), end - start));
    if (contended) {
      contendedUntil = end + CONTENTION_MEMORY_NANOS;
    }
    if (end - contendedUntil < 0) {
      restUntil = end + REST_PER_WORK * Math.min(end - start, 2 * IDLE_SLICE_NANOS);
    }
  }

  private static void acquire(Lock lock, long patienceNanos) throws InterruptedException {
    if (!lock.tryLock(patienceNanos, NANOSECONDS)) {
      throw new IllegalStateException(
          "the NameNode's lock is busy; try again when the stall is over");
    }
  }
}
