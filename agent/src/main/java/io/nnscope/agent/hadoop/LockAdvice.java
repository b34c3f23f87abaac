package io.nnscope.agent.hadoop;

import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Inlined into the namesystem's lock, and into the audit call that ends each client operation. */
final class LockAdvice {
  private LockAdvice() {}

  static final class WriteLock {
    private WriteLock() {}

    @Advice.OnMethodExit(suppress = Throwable.class)
    static void exit(
        @Advice.This Object self, @Advice.FieldValue(Shapes.LOCK_START_FIELD) long start) {
      try {
        LockHooks.writeLocked(self, start);
      } catch (Throwable fault) {
        Hook.WRITE_LOCK.failed(fault);
      }
    }
  }

  static final class WriteUnlock {
    private WriteUnlock() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static void enter(
        @Advice.This Object self,
        @Advice.Argument(0) String operation,
        @Advice.FieldValue(Shapes.LOCK_START_FIELD) long start) {
      try {
        LockHooks.writeUnlocking(self, operation, start);
      } catch (Throwable fault) {
        Hook.WRITE_UNLOCK.failed(fault);
      }
    }
  }

  /** Hadoop reports each outermost hold here with its length, after letting go. */
  static final class ReadUnlock {
    private ReadUnlock() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static void enter(
        @Advice.This Object self,
        @Advice.Argument(0) String operation,
        @Advice.Argument(1) long nanos,
        @Advice.Argument(2) boolean write) {
      try {
        if (!write) {
          LockHooks.readUnlocked(self, operation, nanos);
        }
      } catch (Throwable fault) {
        Hook.READ_UNLOCK.failed(fault);
      }
    }
  }

  static final class Call {
    private Call() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static void enter(
        @Advice.This Object self,
        @Advice.Argument(1) String operation,
        @Advice.Argument(2) @Nullable String path) {
      try {
        LockHooks.called(self, operation, path);
      } catch (Throwable fault) {
        Hook.CALL.failed(fault);
      }
    }
  }
}
