package io.nnscope.agent.hadoop;

import static java.util.Collections.emptyList;

import io.nnscope.agent.ledger.Journal;
import io.nnscope.agent.ledger.Ledger;
import io.nnscope.agent.ledger.Names;
import java.util.Arrays;
import org.apache.hadoop.hdfs.server.namenode.INode;
import org.apache.hadoop.hdfs.server.namenode.INodeFile;
import org.apache.hadoop.hdfs.server.namenode.INodesInPath;
import org.jspecify.annotations.Nullable;

/**
 * What the namespace advice calls. A compound change hands its journal from its first half to its
 * second.
 */
public final class NamespaceHooks {
  private NamespaceHooks() {}

  public static void added(INode node) {
    Journal<INode> journal = journal();
    if (journal != null) {
      journal.added(node);
    }
  }

  public static void blockAdded(INode file) {
    Journal<INode> journal = journal();
    if (journal != null) {
      journal.blockAdded(file);
    }
  }

  public static void lastBlockRemoved(INode file) {
    Journal<INode> journal = journal();
    if (journal != null) {
      journal.lastBlockRemoved(file);
    }
  }

  public static void closed(INode file) {
    Journal<INode> journal = journal();
    if (journal != null) {
      journal.closed(file);
    }
  }

  public static void reopened(INode file) {
    Journal<INode> journal = journal();
    if (journal != null) {
      journal.reopened(file);
    }
  }

  public static @Nullable Journal<INode> beforeDelete(INodesInPath path, long millis) {
    Journal<INode> journal = path.getLastINode() == null ? null : journal();
    if (journal != null) {
      journal.beforeDelete(path.getLastINode(), millis);
    }
    return journal;
  }

  public static void afterDelete(Journal<INode> journal, INodesInPath path, boolean succeeded) {
    touched(path, journal.afterDelete(succeeded));
  }

  public static @Nullable Journal<INode> beforeRename(
      INodesInPath source, INodesInPath destination, long millis) {
    Journal<INode> journal = source.getLastINode() == null ? null : journal();
    if (journal != null) {
      journal.beforeRename(source.getLastINode(), destination.getLastINode(), millis);
    }
    return journal;
  }

  public static void afterRename(Journal<INode> journal, INodesInPath source) {
    touched(source, journal.afterRename());
  }

  public static @Nullable Journal<INode> beforeRewrite(
      INodesInPath file, INodeFile @Nullable [] sources, long millis) {
    Journal<INode> journal = journal();
    if (journal != null) {
      journal.beforeRewrite(
          file.getLastINode(), sources == null ? emptyList() : Arrays.asList(sources), millis);
    }
    return journal;
  }

  public static void afterRewrite(Journal<INode> journal) {
    journal.afterRewrite();
  }

  /** The directory itself, or for a file its parent, since files are never named. */
  static String directoryOf(Object place) {
    INodesInPath path = (INodesInPath) place;
    return path.getLastINode().isDirectory()
        ? path.getPath()
        : Names.join(Names.split(path.getParentPath()));
  }

  private static void touched(INodesInPath path, long objects) {
    Attachment attachment = Attachments.writing();
    if (attachment != null && objects != 0) {
      attachment.namespaceWatch.contents.touched(path, objects);
    }
  }

  private static @Nullable Journal<INode> journal() {
    Attachment attachment = Attachments.writing();
    Ledger<INode> ledger = attachment == null ? null : attachment.subjects.bookkeeper.ledger();
    return ledger == null ? null : ledger.journal;
  }
}
