package io.nnscope.agent.hadoop;

import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hdfs.server.namenode.INode;
import org.jspecify.annotations.Nullable;

/** Inlined where a file's blocks or its state change, after the change has succeeded. */
final class FileAdvice {
  private FileAdvice() {}

  static final class AddBlock {
    private AddBlock() {}

    @Advice.OnMethodExit(suppress = Throwable.class)
    static void exit(@Advice.This INode file) {
      try {
        NamespaceHooks.blockAdded(file);
      } catch (Throwable fault) {
        Hook.ADD_BLOCK.failed(fault);
      }
    }
  }

  static final class RemoveBlock {
    private RemoveBlock() {}

    @Advice.OnMethodExit(suppress = Throwable.class)
    static void exit(@Advice.This INode file, @Advice.Return @Nullable Object removed) {
      try {
        if (removed != null) {
          NamespaceHooks.lastBlockRemoved(file);
        }
      } catch (Throwable fault) {
        Hook.REMOVE_BLOCK.failed(fault);
      }
    }
  }

  static final class Close {
    private Close() {}

    @Advice.OnMethodExit(suppress = Throwable.class)
    static void exit(@Advice.This INode file) {
      try {
        NamespaceHooks.closed(file);
      } catch (Throwable fault) {
        Hook.CLOSE.failed(fault);
      }
    }
  }

  static final class Reopen {
    private Reopen() {}

    @Advice.OnMethodExit(suppress = Throwable.class)
    static void exit(@Advice.This INode file) {
      try {
        NamespaceHooks.reopened(file);
      } catch (Throwable fault) {
        Hook.REOPEN.failed(fault);
      }
    }
  }
}
