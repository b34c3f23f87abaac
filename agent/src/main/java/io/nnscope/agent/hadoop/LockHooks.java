package io.nnscope.agent.hadoop;

import io.nnscope.agent.fault.Feature;
import io.nnscope.agent.lock.LockWatch;
import io.nnscope.agent.stalls.CallSample;
import org.apache.hadoop.ipc.Server;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** What the lock advice calls. The write side runs while the lock is held. */
public final class LockHooks {
  private LockHooks() {}

  /**
   * Just after the lock was taken.
   *
   * @param start Hadoop's own reading of the clock, which saves one
   */
  public static void writeLocked(Object hadoopLock, long start) {
    LockWatch watch = watchOf(hadoopLock);
    if (watch != null && watch.lock.getWriteHoldCount() == 1) {
      watch.acquired(start);
    }
  }

  public static void writeUnlocking(Object hadoopLock, String operation, long start) {
    LockWatch watch = watchOf(hadoopLock);
    int holds = watch == null ? 0 : watch.lock.getWriteHoldCount();
    if (watch != null && holds > 0) {
      if (watch.contents.isTimingReport()) {
        watch.contents.reportUnlocked(System.nanoTime());
      }
      if (holds == 1) {
        watch.released(operation, start, System.nanoTime());
      }
    }
  }

  public static void readUnlocked(Object hadoopLock, String operation, long nanos) {
    LockWatch watch = watchOf(hadoopLock);
    if (watch != null) {
      watch.readReleased(operation, nanos);
    }
  }

  public static void called(Object namesystem, String operation, @Nullable String path) {
    for (Attachment attachment : Attachments.all) {
      CallSample calls = attachment.subjects.stalls.calls;
      if (attachment.namesystem == namesystem
          && path != null
          && calls.wantsCall()
          && attachment.subjects.faults.isOn(Feature.STALLS)) {
        UserGroupInformation user = Server.getRemoteUser();
        calls.add(
            System.nanoTime(),
            operation,
            path,
            user == null ? "(internal)" : user.getShortUserName());
      }
    }
  }

  private static @Nullable LockWatch watchOf(Object hadoopLock) {
    for (Attachment attachment : Attachments.all) {
      for (int i = 0; i < attachment.hadoopLocks.length; i++) {
        if (attachment.hadoopLocks[i] == hadoopLock) {
          return attachment.subjects.faults.isOn(Feature.LOCK)
              ? attachment.subjects.locks.watches.get(i)
              : null;
        }
      }
    }
    return null;
  }
}
