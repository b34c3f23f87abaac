package io.nnscope.jmx.figures;

import java.util.List;
import org.immutables.value.Value;

/** What block reports cost under the write lock. Percentiles cover the last five minutes. */
@Value.Immutable
public interface BlockReportsMXBean {
  @Figure(value = "Full reports processed, one per storage; -1 if not measured", counter = true)
  long getFullReports();

  @Figure(value = "Full reports that were a storage's first; -1 if not measured", counter = true)
  long getFirstReports();

  @Figure(value = "Replicas in the full reports; -1 if not measured", counter = true)
  long getFullReportReplicas();

  @Figure(value = "Time that full reports held the write lock; -1 if not measured", counter = true)
  long getFullReportHoldNanos();

  @Figure(value = "Incremental reports processed; -1 if not measured", counter = true)
  long getIncrementalReports();

  @Figure(value = "Replicas in the incremental reports; -1 if not measured", counter = true)
  long getIncrementalReportReplicas();

  @Figure(
      value = "Time that incremental reports held the write lock; -1 if not measured",
      counter = true)
  long getIncrementalReportHoldNanos();

  @Figure(
      value = "Full reports discarded in start-up safe mode; -1 if not measured",
      counter = true)
  long getDiscardedReports();

  @Figure(
      value = "Report calls refused for want of a block report lease; -1 if not measured",
      counter = true)
  long getLeaseRefusedReports();

  @Figure("In safe mode, storages of live DataNodes with no report yet; -1 outside safe mode")
  long getStoragesYetToReport();

  @Figure("Share of recent wall time that reports held the write lock, 0 to 1; -1 if not measured")
  double getLockShare();

  @Figure("Hold of a full report in the last five minutes, median; -1 with none")
  long getFullReportP50Nanos();

  @Figure("Hold of a full report in the last five minutes, 99th percentile; -1 with none")
  long getFullReportP99Nanos();

  @Figure("Hold of a full report in the last five minutes, 99.9th percentile; -1 with none")
  long getFullReportP999Nanos();

  @Figure("Hold of a full report in the last five minutes, longest; -1 with none")
  long getFullReportMaxNanos();

  @Figure("Hold per replica over all full reports; -1 with none")
  double getFullReportNanosPerReplica();

  @Figure("Hold per replica over first reports; -1 with none")
  double getFirstReportNanosPerReplica();

  @Figure("Hold per replica over later full reports; -1 with none")
  double getLaterReportNanosPerReplica();

  @Figure("Hold of an incremental report in the last five minutes, median; -1 with none")
  long getIncrementalReportP50Nanos();

  @Figure("Hold of an incremental report in the last five minutes, 99th percentile; -1 with none")
  long getIncrementalReportP99Nanos();

  @Figure("Hold of an incremental report in the last five minutes, 99.9th percentile; -1 with none")
  long getIncrementalReportP999Nanos();

  @Figure("Hold of an incremental report in the last five minutes, longest; -1 with none")
  long getIncrementalReportMaxNanos();

  @Figure("Hold per replica over all incremental reports; -1 with none")
  double getIncrementalReportNanosPerReplica();

  @Figure("Recent holds of first reports")
  Percentiles getFirstReportHold();

  @Figure("Recent holds of later full reports")
  Percentiles getLaterReportHold();

  @Figure("Recent waits of full reports for the report thread and the lock")
  Percentiles getFullReportQueue();

  @Figure("Recent waits of incremental reports for the report thread and the lock")
  Percentiles getIncrementalReportQueue();

  @Figure("The slowest full reports of the last day, longest first")
  List<SlowReport> getSlowestReports();

  @Figure("The slowest incremental reports of the last day, longest first")
  List<SlowReport> getSlowestIncrementalReports();

  @Figure("DataNodes that lead by recent hold, by replicas or by report rate")
  List<DataNodeReports> getWorstDataNodes();
}
