package io.nnscope.agent.hadoop;

import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hdfs.server.namenode.NameNode;

/**
 * Starts nnscope just before the NameNode serves, once its image and edits are loaded, and stops it
 * with the NameNode.
 */
final class LifecycleAdvice {
  private LifecycleAdvice() {}

  static final class Start {
    private Start() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static void enter(@Advice.This Object self) {
      try {
        Attachments.attach(Fields.read(self, NameNode.class));
      } catch (Throwable fault) {
        Hook.START.failed(fault);
      }
    }
  }

  static final class Stop {
    private Stop() {}

    @Advice.OnMethodExit(suppress = Throwable.class)
    static void exit(@Advice.This Object self) {
      try {
        Attachments.detach(Fields.read(self, NameNode.class));
      } catch (Throwable fault) {
        Hook.STOP.failed(fault);
      }
    }
  }

  static final class Find {
    private Find() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static void enter(@Advice.This Object self) {
      try {
        Attachments.found(self);
      } catch (Throwable fault) {
        Hook.FIND.failed(fault);
      }
    }
  }
}
