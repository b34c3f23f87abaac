package io.nnscope.jmx.figures;

import org.immutables.value.Value;

/** What happened in one second or minute. */
@Value.Immutable
public interface TimelinePoint {
  @Figure("Start, since the epoch")
  long getStartMillis();

  @Figure("Objects at its end; -1 if unknown")
  long getObjects();

  @Figure("Files and directories created")
  long getCreates();

  @Figure("Blocks allocated")
  long getAllocations();

  @Figure("Time that reports held the write lock")
  long getReportHoldNanos();

  @Figure("GC pause time")
  long getGcPauseNanos();

  @Figure("Live heap at its end; -1 if unknown")
  long getLiveHeapBytes();
}
