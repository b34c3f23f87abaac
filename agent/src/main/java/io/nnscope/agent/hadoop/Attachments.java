package io.nnscope.agent.hadoop;

import io.nnscope.agent.fault.Feature;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.management.JMException;
import org.apache.hadoop.hdfs.server.namenode.BackupNode;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The NameNodes of this JVM that nnscope runs on. Nearly always one, so hooks search the array. */
public final class Attachments {
  private static final Logger LOG = LoggerFactory.getLogger("nnscope");

  /** Replaced, never changed. */
  @SuppressWarnings("VolatileArray")
  static volatile Attachment[] all = new Attachment[0];

  private static volatile @Nullable Thread joiningThread;

  private Attachments() {}

  /** Reads beans until the hook on their getter has seen each NameNode. */
  interface Search {
    void run() throws JMException;
  }

  public static synchronized void attach(Object service) {
    if (!(service instanceof NameNode)
        || service instanceof BackupNode
        || Stream.of(all).anyMatch(each -> each.nameNode == service)) {
      return;
    }
    try {
      Installation.get().arm();
      int instance =
          IntStream.iterate(1, i -> i + 1)
              .filter(i -> Stream.of(all).noneMatch(each -> each.instance == i))
              .findFirst()
              .getAsInt();
      Attachment attachment = new Attachment((NameNode) service, Installation.get(), instance);
      all = Stream.concat(Stream.of(all), Stream.of(attachment)).toArray(Attachment[]::new);
      attachment.start();
    } catch (Throwable fault) {
      LOG.warn("nnscope is not running, and the NameNode is unaffected", fault);
    }
  }

  public static synchronized void detach(Object service) throws JMException, InterruptedException {
    for (Attachment attachment : all) {
      if (attachment.nameNode == service) {
        all = Stream.of(all).filter(other -> other != attachment).toArray(Attachment[]::new);
        attachment.stop();
      }
    }
  }

  public static void found(Object nameNode) {
    if (joiningThread == Thread.currentThread()) {
      attach(nameNode);
    }
  }

  static synchronized void whileJoining(Search search) throws JMException {
    joiningThread = Thread.currentThread();
    try {
      search.run();
    } finally {
      joiningThread = null;
    }
  }

  static int count() {
    return all.length;
  }

  /**
   * The NameNode whose namespace this thread may change; null for one that is not watched, such as
   * a checkpointer's.
   */
  static @Nullable Attachment writing() {
    for (Attachment attachment : all) {
      if (attachment.namespaceWatch.lock.isWriteLockedByCurrentThread()) {
        return attachment;
      }
    }
    return null;
  }

  static void fail(Hook hook, Throwable fault) {
    for (Attachment attachment : all) {
      attachment.subjects.fail(
          hook.feature == null ? Feature.SURFACES : hook.feature, hook.label, fault);
    }
  }
}
