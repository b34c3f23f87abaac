package io.nnscope.jmx.figures;

import java.util.List;
import org.immutables.value.Value;

/** Stop-the-world pauses, and every stall with its cause. */
@Value.Immutable
public interface GcMXBean {
  @Figure(
      value = "Stop-the-world pauses since the agent started; -1 if not measured",
      counter = true)
  long getPauses();

  @Figure(value = "Total time of those pauses; -1 if not measured", counter = true)
  long getPauseNanos();

  @Figure("Longest pause of the last five minutes; 0 with none, -1 if not measured")
  long getRecentMaxPauseNanos();

  @Figure("The latest pauses, newest first")
  List<Pause> getRecentPauses();

  @Figure("Old generation after the last collection that covered it; -1 before one")
  long getLiveHeapBytes();

  @Figure("How long a stall may last before the failover controller gives up on this NameNode")
  long getFailoverTimeoutMillis();

  @Figure("How long a stall may last before a write to the journal times out")
  long getJournalTimeoutMillis();

  @Figure("The longest stalls of the last day, longest first")
  List<Stall> getStalls();

  @Figure("The latest stalls, newest first")
  List<Stall> getRecentStalls();

  @Figure(value = "Stalls since the agent started; -1 if not measured", counter = true)
  long getStallCount();

  @Figure(
      value = "Total time of those stalls, with no moment counted twice; -1 if not measured",
      counter = true)
  long getStallNanos();

  @Figure(
      "Correlation of GC pause time with object growth, 0 (none or inverse) to 1; -1 with not"
          + " enough data")
  double getGrowthCorrelation();

  @Figure(
      "Correlation of GC pause time with report hold, 0 (none or inverse) to 1; -1 with not enough"
          + " data")
  double getReportCorrelation();

  @Figure("Both in words, or \"not enough data\"")
  String getCorrelationSummary();
}
