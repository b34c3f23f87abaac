package io.nnscope.agent.hadoop;

import io.nnscope.agent.fault.Feature;
import org.jspecify.annotations.Nullable;

/**
 * Every place in Hadoop that nnscope instruments. Public, like all that advice refers to, since it
 * is inlined there.
 */
public enum Hook {
  START(null, "namenode.NameNodeRpcServer", "start"),
  STOP(null, "namenode.NameNodeRpcServer", "stop"),
  FIND(null, "namenode.NameNode", "getNNRole"),

  ADD(Feature.LEDGER, "namenode.FSDirectory", "addLastINode"),
  DELETE(Feature.LEDGER, "namenode.FSDirDeleteOp", "unprotectedDelete"),
  RENAME(Feature.LEDGER, "namenode.FSDirRenameOp", "unprotectedRenameTo"),
  CONCAT(Feature.LEDGER, "namenode.FSDirConcatOp", "unprotectedConcat"),
  TRUNCATE(Feature.LEDGER, "namenode.FSDirTruncateOp", "unprotectedTruncate"),
  ADD_BLOCK(Feature.LEDGER, "namenode.INodeFile", "addBlock"),
  REMOVE_BLOCK(Feature.LEDGER, "namenode.INodeFile", "removeLastBlock"),
  CLOSE(Feature.LEDGER, "namenode.INodeFile", "toCompleteFile"),
  REOPEN(Feature.LEDGER, "namenode.INodeFile", "toUnderConstruction"),

  FULL_REPORT(Feature.BLOCK_REPORTS, "blockmanagement.BlockManager", "processReport"),
  FIRST_REPORT(Feature.BLOCK_REPORTS, "blockmanagement.BlockManager", "processFirstBlockReport"),
  INCREMENTAL_REPORT(
      Feature.BLOCK_REPORTS, "blockmanagement.BlockManager", "processIncrementalBlockReport"),
  ENQUEUE(Feature.BLOCK_REPORTS, "blockmanagement.BlockManager", "enqueueBlockOp"),
  LEASE(Feature.BLOCK_REPORTS, "blockmanagement.BlockReportLeaseManager", "checkLease"),

  WRITE_LOCK(Feature.LOCK, "namenode.FSNamesystemLock", "writeLock"),
  WRITE_LOCK_INTERRUPTIBLY(Feature.LOCK, "namenode.FSNamesystemLock", "writeLockInterruptibly"),
  WRITE_UNLOCK(Feature.LOCK, "namenode.FSNamesystemLock", "writeUnlock"),
  READ_UNLOCK(Feature.LOCK, "namenode.FSNamesystemLock", "addMetric"),

  CALL(Feature.STALLS, "namenode.FSNamesystem", "logAuditEvent");

  /** Null for the hooks that start and stop nnscope. */
  final @Nullable Feature feature;

  final String className;
  final String methodName;
  final String label;

  Hook(@Nullable Feature feature, String type, String methodName) {
    this.feature = feature;
    this.className = "org.apache.hadoop.hdfs.server." + type;
    this.methodName = methodName;
    this.label = type.substring(type.indexOf('.') + 1) + "." + methodName;
  }

  /** Called by advice that caught something. */
  public void failed(Throwable fault) {
    Attachments.fail(this, fault);
  }
}
