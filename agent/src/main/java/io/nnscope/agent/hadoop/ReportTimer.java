package io.nnscope.agent.hadoop;

import io.nnscope.agent.lock.LockWatch;
import io.nnscope.agent.reports.BlockReports;
import io.nnscope.agent.reports.Report;
import io.nnscope.agent.reports.Reporter;
import org.apache.hadoop.hdfs.protocol.BlockListAsLongs;
import org.apache.hadoop.hdfs.protocol.DatanodeID;
import org.apache.hadoop.hdfs.server.blockmanagement.DatanodeDescriptor;
import org.apache.hadoop.hdfs.server.blockmanagement.DatanodeStorageInfo;
import org.apache.hadoop.hdfs.server.namenode.FSNamesystem;
import org.apache.hadoop.hdfs.server.protocol.DatanodeStorage;
import org.apache.hadoop.hdfs.server.protocol.StorageReceivedDeletedBlocks;
import org.jspecify.annotations.Nullable;

/**
 * Times the report being processed. Guarded by the write lock, which the report thread holds around
 * each report.
 */
public final class ReportTimer {
  private final FSNamesystem namesystem;
  private final BlockReports reports;
  private final LockWatch watch;
  private final Report report = new Report();
  private int reportsBefore;

  /** When the operation that is running was queued; 0 outside one. */
  long queuedAt;

  ReportTimer(FSNamesystem namesystem, BlockReports reports, LockWatch watch) {
    this.namesystem = namesystem;
    this.reports = reports;
    this.watch = watch;
  }

  void beginFull(DatanodeID node, DatanodeStorage storage, BlockListAsLongs replicas) {
    reportsBefore = reportCount(descriptor(node), storage);
    watch.contents.startTimingReport();
    begin(node, storage, replicas.getNumberOfBlocks());
  }

  void markFirst() {
    report.first = true;
  }

  void endFull(DatanodeID node, DatanodeStorage storage, boolean succeeded) {
    long nanos = watch.contents.stopTimingReport(System.nanoTime()) - report.start;
    DatanodeDescriptor descriptor = succeeded ? descriptor(node) : null;
    if (descriptor != null && reportCount(descriptor, storage) > reportsBefore) {
      report.node.replicas = descriptor.numBlocks();
      reports.recordFull(report, nanos);
      watch.contents.fullReport(report.node.name, report.replicas, nanos);
    } else if (succeeded && reportsBefore > 0 && namesystem.isInStartupSafeMode()) {
      reports.recordDiscarded();
    }
  }

  void beginIncremental(DatanodeID node, StorageReceivedDeletedBlocks changes) {
    begin(node, changes.getStorage(), changes.getBlocks().length);
  }

  void endIncremental() {
    long nanos = System.nanoTime() - report.start;
    reports.recordIncremental(report, nanos);
    watch.contents.incrementalReport(report.replicas, nanos);
  }

  private void begin(DatanodeID node, DatanodeStorage storage, int replicas) {
    Reporter known = reports.reporters.find(node.getDatanodeUuid());
    report.node =
        known != null
            ? known
            : reports.reporters.add(
                node.getDatanodeUuid(), node.getHostName() + ":" + node.getXferPort());
    report.storage = storage.getStorageID();
    report.replicas = replicas;
    report.first = false;
    report.start = System.nanoTime();
    report.queueNanos = queuedAt == 0 ? -1 : report.start - queuedAt;
    queuedAt = 0;
  }

  private @Nullable DatanodeDescriptor descriptor(DatanodeID node) {
    return namesystem.getBlockManager().getDatanodeManager().getDatanode(node.getDatanodeUuid());
  }

  private static int reportCount(@Nullable DatanodeDescriptor node, DatanodeStorage storage) {
    DatanodeStorageInfo known = node == null ? null : node.getStorageInfo(storage.getStorageID());
    return known == null ? 0 : known.getBlockReportCount();
  }
}
