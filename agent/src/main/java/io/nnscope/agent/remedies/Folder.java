package io.nnscope.agent.remedies;

import io.nnscope.agent.ledger.Counts;
import io.nnscope.agent.ledger.Globs;
import io.nnscope.agent.ledger.Names;
import io.nnscope.agent.ranking.Top;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a plan's walk learns about one directory. Its sums cover the subtree once the walk has left
 * it.
 */
final class Folder {
  final @Nullable Folder parent;
  final String name;
  final Counts counts = new Counts();
  Globs hidden = Globs.NONE;

  /** Whether it lies below a hidden prefix. */
  boolean unnamed;

  /** Whether a snapshot of it or of an ancestor exists. */
  boolean underSnapshot;

  boolean snapshotInside;
  String tableFormat = "";
  boolean tableFormatInside;
  boolean inDebris;
  boolean isDebris;
  boolean inMarkerDirectory;
  long modifiedMillis;
  long usedMillis;
  double storedBytes;

  // The directory's own small data files.
  final Counts small = new Counts();
  double smallStoredBytes;
  long blockSize = Long.MAX_VALUE;

  /** Compactions below, while this directory is their table or one of its partitions. */
  final Compaction compaction = new Compaction();

  /** Cold subdirectories, which count by themselves only if this one is not cold too. */
  final Top<Folder> coldChildren = new Top<>(Planner.PER_KIND);

  // What a move of this directory would have to copy again in its window.
  final List<String> changingChildren = new ArrayList<>();
  long staticFiles;
  long staticBytes;

  /**
   * @param name the whole path for the top of the walk
   */
  Folder(@Nullable Folder parent, String name) {
    this.parent = parent;
    this.name = name;
  }

  String path() {
    Deque<String> names = new ArrayDeque<>();
    Folder at = this;
    for (; at.parent != null; at = at.parent) {
      names.push(at.name);
    }
    return names.isEmpty() ? at.name : Names.below(at.name, String.join("/", names));
  }

  boolean isIdleSince(long millis) {
    return modifiedMillis < millis && counts.openFiles() == 0;
  }

  void absorb(Folder child) {
    counts.add(child.counts, 1);
    storedBytes += child.storedBytes;
    snapshotInside |= child.snapshotInside;
    tableFormatInside |= child.tableFormatInside || !child.tableFormat.isEmpty();
    modifiedMillis = Math.max(modifiedMillis, child.modifiedMillis);
    usedMillis = Math.max(usedMillis, child.usedMillis);
  }
}
