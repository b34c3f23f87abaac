package io.nnscope.jmx.figures;

import org.immutables.value.Value;

/** One of the namesystem's locks. */
@Value.Immutable
public interface LockUse {
  @Figure("global, or namespace and blocks where Hadoop splits it")
  String getLock();

  @Figure("Outermost write holds")
  long getWriteHolds();

  @Figure("Their total time")
  long getWriteHoldNanos();

  @Figure("Recent holds")
  Percentiles getRecent();
}
