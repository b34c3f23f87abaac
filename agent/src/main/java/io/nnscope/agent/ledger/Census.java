package io.nnscope.agent.ledger;

import static java.util.Collections.emptyList;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Counts a tracked directory in slices. It keeps nothing of its own between them: when time is up,
 * every directory that it stands in becomes tracked, with a cursor.
 */
final class Census<N> {
  private final Tree<N> tree;
  private final Regions<N> regions;
  private final Books<N> books;
  private final Keeping keeping;
  private final long smallFileBytes;
  private final List<Level> levels = new ArrayList<>();
  private int depth;
  private int round;

  /** Null between rounds. */
  @Nullable Survey survey;

  long repairs;

  /**
   * A directory that the census stands in. Reused, so that a billion directories make no garbage.
   */
  private final class Level {
    final Counts scratch = new Counts();
    N directory = tree.root();
    List<N> children = emptyList();
    int next;
    Counts counts = scratch;
    Globs globs = Globs.NONE;
    boolean surveyed;
    @Nullable Region<N> region;
  }

  Census(Regions<N> regions, Books<N> books, Keeping keeping, long smallFileBytes) {
    this.tree = regions.tree;
    this.regions = regions;
    this.books = books;
    this.keeping = keeping;
    this.smallFileBytes = smallFileBytes;
  }

  /** Begins a round, which recounts every directory, also those that have totals. */
  void startRound() {
    round++;
    survey = new Survey(tree.inodes());
    regions.root.recount = null;
  }

  boolean isRoundOver() {
    return regions.root.round == round;
  }

  /**
   * Goes on counting. Returns whether the region has fresh totals.
   *
   * @param inRound whether to recount the tracked directories inside, rather than take their totals
   */
  boolean count(Region<N> top, boolean inRound, Budget budget) {
    depth = 0;
    enter(top.directory, top, top.globs, inRound);
    boolean hasTime = true;
    while (depth > 0) {
      Level level = levels.get(depth - 1);
      if (level.next == level.children.size()) {
        leave(level);
        hasTime &= budget.spend(1);
        if (!hasTime && depth > 0) {
          break;
        }
      } else if (!hasTime) {
        break;
      } else {
        hasTime = visit(level, level.children.get(level.next), inRound, budget);
      }
    }
    return depth == 0 || suspend();
  }

  private boolean visit(Level level, N child, boolean inRound, Budget budget) {
    if (!tree.isDirectory(child)) {
      level.next++;
      return budget.spend(countNode(level, child));
    }
    Region<N> region = regions.of(child);
    Globs globs = level.globs.below(tree.name(child));
    if (region != null && globs.isAlive() && !region.globs.isAlive()) {
      regions.match(region, globs);
    }
    if (region != null && region.totals != null && (!inRound || region.round == round)) {
      if (level.surveyed && survey != null && region.round != round) {
        survey.partial = true;
      }
      level.counts.add(region.totals, 1);
      level.next++;
      return budget.spend(4);
    }
    boolean resumes = region != null && region.recount != null;
    enter(child, region, globs, inRound || (region == null && level.surveyed));
    // Finding the way back to the cursor is free, or a very deep tree could never advance.
    return resumes || budget.spend(globs.isAlive() ? 8 : 1);
  }

  private void enter(N directory, @Nullable Region<N> region, Globs globs, boolean surveyed) {
    if (depth == levels.size()) {
      levels.add(new Level());
    }
    Level level = levels.get(depth++);
    level.directory = directory;
    level.children = tree.children(directory);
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
    countNode(level, directory);
  }

  private void leave(Level level) {
    boolean tracked = level.region != null;
    if (tracked
        || (depth > 1
            && regions.fitsSlack(depth)
            && keeping.keeps(
                level.counts.objects(),
                level.globs.matchesHere || tree.nameQuota(level.directory) >= 0))) {
      Region<N> region = trackLevels();
      if (level.surveyed) {
        region.round = round;
      }
      if (books.settle(region, level.counts)) {
        repairs++;
      }
    }
    level.children = emptyList();
    if (--depth > 0) {
      Level outer = levels.get(depth - 1);
      outer.counts.add(level.counts, 1);
      outer.next++;
    }
  }

  private boolean suspend() {
    trackLevels();
    for (int i = 0; i < depth; i++) {
      Level level = levels.get(i);
      requireNonNull(requireNonNull(level.region).recount).cursor =
          level.next == 0 ? null : tree.name(level.children.get(level.next - 1));
    }
    return false;
  }

  /** Makes every directory that the census stands in tracked, and returns the innermost. */
  private Region<N> trackLevels() {
    int firstUntracked = depth;
    while (levels.get(firstUntracked - 1).region == null) {
      firstUntracked--;
    }
    Region<N> region = requireNonNull(levels.get(firstUntracked - 1).region);
    for (int i = firstUntracked; i < depth; i++) {
      region = regions.trackChild(region, levels.get(i).directory);
      beginRecount(levels.get(i), region);
    }
    return region;
  }

  private void beginRecount(Level level, Region<N> region) {
    Recount recount = new Recount(level.surveyed ? round : 0);
    level.counts = recount.counts.add(level.counts, 1);
    level.region = region;
    region.recount = recount;
  }

  private int countNode(Level level, N node) {
    long smallBefore = level.counts.smallFiles();
    int objects = level.counts.addNode(tree, node, smallFileBytes);
    if (level.surveyed && survey != null) {
      survey.visit(tree, node, objects, level.counts.smallFiles() - smallBefore);
    }
    return objects;
  }

  private int countThrough(List<N> children, byte[] cursor) {
    int before = Names.countBefore(tree, children, cursor);
    return before < children.size() && Arrays.equals(tree.name(children.get(before)), cursor)
        ? before + 1
        : before;
  }
}
