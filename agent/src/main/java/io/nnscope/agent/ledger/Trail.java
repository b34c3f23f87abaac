package io.nnscope.agent.ledger;

import static java.util.Collections.emptyList;
import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The directories that the census stands in, each with what has been counted there. */
final class Trail<N> {
  private final Tree<N> tree;
  private final Regions<N> regions;
  private final Keeping keeping;
  private final long smallFileBytes;
  private final Batch<N> batch;

  /** Outside the first directory. */
  private final Level ground;

  Level innermost;

  /** The census's current round. */
  int round;

  /** Is told of the inodes of surveyed levels. */
  @Nullable Survey findings;

  /** Reused, so that a billion directories need no more of these than the deepest one. */
  final class Level {
    final Level outer;
    final int depth;
    final Counts scratch = new Counts();
    @Nullable Level inner;
    N directory = tree.root();
    List<N> children = emptyList();
    int size;
    int next;
    Counts counts = scratch;
    Globs globs = Globs.NONE;
    boolean surveyed;
    @Nullable Region<N> region;

    Level(@Nullable Level outer) {
      this.outer = outer == null ? this : outer;
      this.depth = outer == null ? 0 : outer.depth + 1;
    }
  }

  Trail(Regions<N> regions, Keeping keeping, long smallFileBytes) {
    this.tree = regions.tree;
    this.regions = regions;
    this.keeping = keeping;
    this.smallFileBytes = smallFileBytes;
    this.batch = new Batch<>(regions);
    this.ground = new Level(null);
    this.innermost = ground;
  }

  void clear() {
    // A directory that was deleted meanwhile must not stay on the heap.
    for (; innermost != ground; innermost = innermost.outer) {
      innermost.children = emptyList();
    }
  }

  boolean isEmpty() {
    return innermost == ground;
  }

  /** Goes on from the region's cursor if it has one. For no region, the ledger is not touched. */
  void enter(N directory, @Nullable Region<N> region, Globs globs, boolean surveyed) {
    if (innermost.inner == null) {
      innermost.inner = new Level(innermost);
    }
    innermost = innermost.inner;
    Level level = innermost;
    level.directory = directory;
    level.children = tree.children(directory);
    level.size = level.children.size();
    level.next = 0;
    level.globs = globs;
    level.region = region;
    Recount begun = region == null ? null : region.recount;
    if (begun != null && (begun.round == round || !surveyed)) {
      level.counts = begun.counts;
      level.surveyed = begun.round == round;
      level.next = begun.cursor == null ? 0 : countThrough(level.children, begun.cursor);
      return;
    }
    level.counts = level.scratch.clear();
    level.surveyed = surveyed;
    if (region != null) {
      beginRecount(level, region);
    }
    level.counts.addDirectory();
    if (surveyed && findings != null) {
      findings.visit(tree, directory, 1, 0);
    }
  }

  /** Counts a batch from the next child on. Returns its objects; 0 if that child fits none. */
  int countBatch() {
    Level level = innermost;
    Survey survey = level.surveyed ? findings : null;
    int first = level.next;
    batch.begin(level, survey == null ? Long.MAX_VALUE : survey.beforeSample(), keeping.heavy);
    level.next = tree.fill(batch, level.directory, first);
    if (level.next == first) {
      return 0;
    }
    long smallBefore = level.counts.smallFiles();
    int objects = level.counts.addBatch(batch, smallFileBytes);
    if (survey != null) {
      survey.visitAllOwnedLike(
          tree,
          level.children.get(first),
          batch.files + batch.directories,
          objects,
          level.counts.smallFiles() - smallBefore);
    }
    return objects;
  }

  /** Counts the next child, a file or symlink. Returns its objects. */
  int countFile(N file) {
    Level level = innermost;
    long smallBefore = level.counts.smallFiles();
    int objects = level.counts.addNode(tree, file, smallFileBytes);
    if (level.surveyed && findings != null) {
      findings.visit(tree, file, objects, level.counts.smallFiles() - smallBefore);
    }
    level.next++;
    return objects;
  }

  /** Whether the innermost directory is counted and untracked: leaving costs less than tracking. */
  boolean needsNoCursor() {
    return innermost.next == innermost.size && innermost.region == null;
  }

  /** Of the innermost directory, once it is counted, with so many others yet to be tracked. */
  boolean isWorthTracking(int others) {
    Level level = innermost;
    boolean pinned = level.globs.matchesHere || tree.nameQuota(level.directory) >= 0;
    return keeping.keeps(level.counts.objects(), pinned) && regions.fitsSlack(level.depth + others);
  }

  void leave() {
    Level level = innermost;
    level.children = emptyList();
    innermost = level.outer;
    innermost.counts.add(level.counts, 1);
    innermost.next++;
  }

  /** Makes every level tracked, and returns the innermost region. */
  Region<N> track() {
    Level level = innermost;
    while (level.region == null) {
      level = level.outer;
    }
    Region<N> region = level.region;
    while (level != innermost) {
      level = requireNonNull(level.inner);
      region = regions.trackChild(region, level.directory);
      beginRecount(level, region);
    }
    return region;
  }

  /** Leaves a cursor in each level from this depth on, for hooks to go by. */
  void saveCursors(int fromDepth) {
    track();
    for (Level level = innermost; level.depth >= fromDepth; level = level.outer) {
      requireNonNull(requireNonNull(level.region).recount).cursor =
          level.next == 0 ? null : tree.name(level.children.get(level.next - 1));
    }
  }

  private void beginRecount(Level level, Region<N> region) {
    Recount recount = new Recount(level.surveyed ? round : 0);
    level.counts = recount.counts.add(level.counts, 1);
    level.region = region;
    region.recount = recount;
  }

  private int countThrough(List<N> children, byte[] cursor) {
    int before = Names.countBefore(tree, children, cursor);
    return before < children.size() && Arrays.equals(tree.name(children.get(before)), cursor)
        ? before + 1
        : before;
  }
}
