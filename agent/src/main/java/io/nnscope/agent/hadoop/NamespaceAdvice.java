package io.nnscope.agent.hadoop;

import io.nnscope.agent.ledger.Journal;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hdfs.server.namenode.INode;
import org.apache.hadoop.hdfs.server.namenode.INodeFile;
import org.apache.hadoop.hdfs.server.namenode.INodesInPath;
import org.jspecify.annotations.Nullable;

/**
 * Inlined where client calls and edit replay both change the tree. Each advice hands over to a hook
 * and reports whatever that throws; Byte Buddy suppresses even a failure to report.
 */
final class NamespaceAdvice {
  private NamespaceAdvice() {}

  static final class Add {
    private Add() {}

    @Advice.OnMethodExit(suppress = Throwable.class)
    static void exit(@Advice.Argument(1) INode node, @Advice.Return @Nullable INodesInPath result) {
      try {
        if (result != null) {
          NamespaceHooks.added(node);
        }
      } catch (Throwable fault) {
        Hook.ADD.failed(fault);
      }
    }
  }

  static final class Delete {
    private Delete() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Journal<INode> enter(
        @Advice.Argument(1) INodesInPath path, @Advice.Argument(3) long millis) {
      try {
        return NamespaceHooks.beforeDelete(path, millis);
      } catch (Throwable fault) {
        Hook.DELETE.failed(fault);
        return null;
      }
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(
        @Advice.Enter @Nullable Journal<INode> journal,
        @Advice.Argument(1) INodesInPath path,
        @Advice.Return boolean succeeded) {
      try {
        if (journal != null) {
          NamespaceHooks.afterDelete(journal, path, succeeded);
        }
      } catch (Throwable fault) {
        Hook.DELETE.failed(fault);
      }
    }
  }

  static final class Rename {
    private Rename() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Journal<INode> enter(
        @Advice.Argument(1) INodesInPath source,
        @Advice.Argument(2) INodesInPath destination,
        @Advice.Argument(3) long millis) {
      try {
        return NamespaceHooks.beforeRename(source, destination, millis);
      } catch (Throwable fault) {
        Hook.RENAME.failed(fault);
        return null;
      }
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(
        @Advice.Enter @Nullable Journal<INode> journal, @Advice.Argument(1) INodesInPath source) {
      try {
        if (journal != null) {
          NamespaceHooks.afterRename(journal, source);
        }
      } catch (Throwable fault) {
        Hook.RENAME.failed(fault);
      }
    }
  }

  static final class Concat {
    private Concat() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Journal<INode> enter(
        @Advice.Argument(1) INodesInPath target,
        @Advice.Argument(2) INodeFile[] sources,
        @Advice.Argument(3) long millis) {
      try {
        return NamespaceHooks.beforeRewrite(target, sources, millis);
      } catch (Throwable fault) {
        Hook.CONCAT.failed(fault);
        return null;
      }
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(@Advice.Enter @Nullable Journal<INode> journal) {
      try {
        if (journal != null) {
          NamespaceHooks.afterRewrite(journal);
        }
      } catch (Throwable fault) {
        Hook.CONCAT.failed(fault);
      }
    }
  }

  static final class Truncate {
    private Truncate() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Journal<INode> enter(
        @Advice.Argument(1) INodesInPath file, @Advice.Argument(4) long millis) {
      try {
        return NamespaceHooks.beforeRewrite(file, null, millis);
      } catch (Throwable fault) {
        Hook.TRUNCATE.failed(fault);
        return null;
      }
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(@Advice.Enter @Nullable Journal<INode> journal) {
      try {
        if (journal != null) {
          NamespaceHooks.afterRewrite(journal);
        }
      } catch (Throwable fault) {
        Hook.TRUNCATE.failed(fault);
      }
    }
  }
}
