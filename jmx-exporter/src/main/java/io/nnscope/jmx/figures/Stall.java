package io.nnscope.jmx.figures;

import org.immutables.value.Value;

/** A time in which the NameNode did not serve its clients. */
@Value.Immutable
public interface Stall {
  @Figure("Start, since the epoch")
  long getStartMillis();

  @Figure("Length")
  long getDurationNanos();

  @Figure("GC pause time inside it")
  long getGcPauseNanos();

  @Figure("GC, BLOCK_REPORT, OPERATION, RPC_LOAD, HOST or UNKNOWN")
  StallCause getCause();

  @Figure("The stall in one sentence")
  String getSummary();

  @Figure("Most calls seen waiting for a handler")
  int getCallQueueLength();

  @Figure("Length as a share of the failover timeout; 0 for a full call queue")
  double getFailoverTimeoutShare();

  @Figure("Length as a share of the journal's write timeout; 0 for a full call queue")
  double getJournalTimeoutShare();
}
