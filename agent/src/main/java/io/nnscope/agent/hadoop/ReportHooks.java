package io.nnscope.agent.hadoop;

import io.nnscope.agent.fault.Feature;
import org.apache.hadoop.hdfs.protocol.BlockListAsLongs;
import org.apache.hadoop.hdfs.protocol.DatanodeID;
import org.apache.hadoop.hdfs.server.protocol.DatanodeStorage;
import org.apache.hadoop.hdfs.server.protocol.StorageReceivedDeletedBlocks;
import org.jspecify.annotations.Nullable;

/**
 * What the block report advice calls. A report hands its timer from its first half to its second.
 */
public final class ReportHooks {
  private ReportHooks() {}

  public static @Nullable ReportTimer beforeFull(
      DatanodeID node, DatanodeStorage storage, BlockListAsLongs replicas) {
    ReportTimer timer = timer();
    if (timer != null) {
      timer.beginFull(node, storage, replicas);
    }
    return timer;
  }

  public static void firstReport() {
    ReportTimer timer = timer();
    if (timer != null) {
      timer.markFirst();
    }
  }

  public static void afterFull(
      ReportTimer timer, DatanodeID node, DatanodeStorage storage, boolean succeeded) {
    timer.endFull(node, storage, succeeded);
  }

  public static @Nullable ReportTimer beforeIncremental(
      DatanodeID node, StorageReceivedDeletedBlocks changes) {
    ReportTimer timer = timer();
    if (timer != null) {
      timer.beginIncremental(node, changes);
    }
    return timer;
  }

  public static void afterIncremental(ReportTimer timer) {
    timer.endIncremental();
  }

  /**
   * On a handler thread, with no lock. Returns the operation to queue in place of Hadoop's, which
   * it runs unchanged.
   */
  public static Runnable queued(Object blockManager, Runnable operation) {
    for (Attachment attachment : Attachments.all) {
      if (attachment.blockManager == blockManager
          && attachment.subjects.faults.isOn(Feature.BLOCK_REPORTS)) {
        return new Queued(attachment.reportTimer, operation);
      }
    }
    return operation;
  }

  /** On a handler thread, with no lock. */
  public static void leaseRefused(Object leaseManager) throws ReflectiveOperationException {
    for (Attachment attachment : Attachments.all) {
      if (Fields.read(attachment.blockManager, leaseManager.getClass()) == leaseManager) {
        attachment.subjects.reports.recordLeaseRefused();
      }
    }
  }

  private static @Nullable ReportTimer timer() {
    Attachment attachment = Attachments.writing();
    return attachment != null && attachment.subjects.faults.isOn(Feature.BLOCK_REPORTS)
        ? attachment.reportTimer
        : null;
  }

  /** Runs outside any catch of nnscope's, so it does nothing that can throw. */
  private static final class Queued implements Runnable {
    private final long queuedAt = System.nanoTime();
    private final ReportTimer timer;
    private final Runnable operation;

    Queued(ReportTimer timer, Runnable operation) {
      this.timer = timer;
      this.operation = operation;
    }

    @Override
    public void run() {
      timer.queuedAt = queuedAt;
      operation.run();
    }
  }
}
