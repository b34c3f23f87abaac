package io.nnscope.jmx.figures;

import org.immutables.value.Value;

/** One storage's block report. */
@Value.Immutable
public interface SlowReport {
  @Figure("Start, since the epoch")
  long getStartMillis();

  @Figure("Host name and transfer port")
  String getDataNode();

  @Figure("Storage id")
  String getStorage();

  @Figure("Replicas reported")
  long getReplicas();

  @Figure("Whether it was the storage's first full report")
  boolean isFirst();

  @Figure("Wait for the report thread and the lock; -1 if it was not queued")
  long getQueueNanos();

  @Figure("Time under the write lock")
  long getHoldNanos();

  @Figure("GC pause time inside the hold")
  long getGcPauseNanos();
}
