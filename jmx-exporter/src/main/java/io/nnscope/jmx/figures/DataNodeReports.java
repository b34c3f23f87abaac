package io.nnscope.jmx.figures;

import org.immutables.value.Value;

/** What one DataNode's reports cost. */
@Value.Immutable
public interface DataNodeReports {
  @Figure("Host name and transfer port")
  String getDataNode();

  @Figure("Replicas on the node at its last full report; -1 before one is seen")
  long getReplicas();

  @Figure("Full reports, one per storage")
  long getFullReports();

  @Figure("Incremental reports")
  long getIncrementalReports();

  @Figure("Time that its reports held the write lock")
  long getHoldNanos();

  @Figure("Recent hold")
  long getHoldNanosPerMinute();

  @Figure("Recent rate of reports of both kinds")
  double getReportsPerMinute();
}
