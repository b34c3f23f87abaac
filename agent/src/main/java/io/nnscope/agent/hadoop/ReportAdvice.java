package io.nnscope.agent.hadoop;

import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hdfs.protocol.BlockListAsLongs;
import org.apache.hadoop.hdfs.protocol.DatanodeID;
import org.apache.hadoop.hdfs.server.protocol.DatanodeStorage;
import org.apache.hadoop.hdfs.server.protocol.StorageReceivedDeletedBlocks;
import org.jspecify.annotations.Nullable;

/** Inlined around block reports. None of it runs per replica. */
final class ReportAdvice {
  private ReportAdvice() {}

  static final class Full {
    private Full() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable ReportTimer enter(
        @Advice.Argument(0) DatanodeID node,
        @Advice.Argument(1) DatanodeStorage storage,
        @Advice.Argument(2) BlockListAsLongs replicas) {
      try {
        return ReportHooks.beforeFull(node, storage, replicas);
      } catch (Throwable fault) {
        Hook.FULL_REPORT.failed(fault);
        return null;
      }
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(
        @Advice.Enter @Nullable ReportTimer timer,
        @Advice.Argument(0) DatanodeID node,
        @Advice.Argument(1) DatanodeStorage storage,
        @Advice.Thrown @Nullable Throwable thrown) {
      try {
        if (timer != null) {
          ReportHooks.afterFull(timer, node, storage, thrown == null);
        }
      } catch (Throwable fault) {
        Hook.FULL_REPORT.failed(fault);
      }
    }
  }

  static final class First {
    private First() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static void enter() {
      try {
        ReportHooks.firstReport();
      } catch (Throwable fault) {
        Hook.FIRST_REPORT.failed(fault);
      }
    }
  }

  static final class Incremental {
    private Incremental() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable ReportTimer enter(
        @Advice.Argument(0) DatanodeID node,
        @Advice.Argument(1) StorageReceivedDeletedBlocks changes) {
      try {
        return ReportHooks.beforeIncremental(node, changes);
      } catch (Throwable fault) {
        Hook.INCREMENTAL_REPORT.failed(fault);
        return null;
      }
    }

    @Advice.OnMethodExit(suppress = Throwable.class)
    static void exit(@Advice.Enter @Nullable ReportTimer timer) {
      try {
        if (timer != null) {
          ReportHooks.afterIncremental(timer);
        }
      } catch (Throwable fault) {
        Hook.INCREMENTAL_REPORT.failed(fault);
      }
    }
  }

  static final class Enqueue {
    private Enqueue() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    @SuppressWarnings("UnusedVariable") // The assignment replaces the argument.
    static void enter(
        @Advice.This Object self,
        @Advice.Argument(value = 0, readOnly = false) Runnable operation) {
      try {
        operation = ReportHooks.queued(self, operation);
      } catch (Throwable fault) {
        Hook.ENQUEUE.failed(fault);
      }
    }
  }

  static final class Lease {
    private Lease() {}

    @Advice.OnMethodExit(suppress = Throwable.class)
    static void exit(@Advice.This Object self, @Advice.Return boolean valid) {
      try {
        if (!valid) {
          ReportHooks.leaseRefused(self);
        }
      } catch (Throwable fault) {
        Hook.LEASE.failed(fault);
      }
    }
  }
}
