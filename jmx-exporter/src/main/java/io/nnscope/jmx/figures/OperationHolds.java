package io.nnscope.jmx.figures;

import org.immutables.value.Value;

/** The write-lock holds of one operation. */
@Value.Immutable
public interface OperationHolds {
  @Figure("Which lock")
  String getLock();

  @Figure("Hadoop's name for it, or else the call's or the thread's")
  String getOperation();

  @Figure("Outermost holds")
  long getHolds();

  @Figure("Their total time")
  long getHoldNanos();

  @Figure("The longest")
  long getMaxNanos();
}
