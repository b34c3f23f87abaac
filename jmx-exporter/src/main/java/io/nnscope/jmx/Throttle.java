package io.nnscope.jmx;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.function.LongSupplier;

/** Admits so many requests in each second, and refuses the rest at once. */
public final class Throttle {
  private final int perSecond;
  private final LongSupplier nanoClock;
  private long windowStart;
  private int admitted;

  public Throttle(int perSecond, LongSupplier nanoClock) {
    this.perSecond = perSecond;
    this.nanoClock = nanoClock;
    this.windowStart = nanoClock.getAsLong();
  }

  public synchronized boolean admit() {
    long now = nanoClock.getAsLong();
    if (now - windowStart >= SECONDS.toNanos(1)) {
      windowStart = now;
      admitted = 0;
    }
    if (admitted == perSecond) {
      return false;
    }
    admitted++;
    return true;
  }
}
