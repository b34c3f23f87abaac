package io.nnscope.agent.ledger;

import org.jspecify.annotations.Nullable;

/**
 * Counts a tracked directory in slices of the lock. When time is up, every directory that it stands
 * in becomes tracked, with a cursor.
 */
final class Census<N> {
  private final Tree<N> tree;
  private final Regions<N> regions;
  private final Books<N> books;
  private final Trail<N> trail;
  private @Nullable Lookahead<N> lookahead;

  /** Null between rounds. */
  @Nullable Survey survey;

  long repairs;

  Census(Regions<N> regions, Books<N> books, Keeping keeping, long smallFileBytes) {
    this.tree = regions.tree;
    this.regions = regions;
    this.books = books;
    this.trail = new Trail<>(regions, keeping, smallFileBytes);
  }

  /** Begins a round, which recounts every directory, also those that have totals. */
  void startRound() {
    trail.round++;
    survey = new Survey(tree.inodes());
    regions.root.recount = null;
  }

  boolean isRoundOver() {
    return regions.root.round == trail.round;
  }

  /**
   * Goes on counting. Returns whether the region has fresh totals.
   *
   * @param inRound whether to recount the tracked directories inside, rather than take their totals
   */
  boolean count(Region<N> top, boolean inRound, Budget budget) {
    lookahead = null;
    trail.findings = survey;
    trail.clear();
    trail.enter(top.directory, top, top.globs, inRound);
    boolean hasTime = true;
    while (!trail.isEmpty() && (hasTime || trail.needsNoCursor())) {
      Trail<N>.Level level = trail.innermost;
      hasTime &= level.next == level.size ? leave(level, budget) : visit(level, inRound, budget);
    }
    if (!trail.isEmpty()) {
      trail.saveCursors(1);
    }
    regions.watched = trail.innermost.region;
    return trail.isEmpty();
  }

  /** Goes on from the last slice, without the lock. Returns false if a change has spoiled that. */
  boolean lookAhead(Budget budget) {
    if (lookahead == null && regions.watched != null && survey != null) {
      lookahead = new Lookahead<>(regions, trail, survey);
      lookahead.run(budget);
    }
    return regions.watched != null;
  }

  /**
   * Takes over an unspoiled lookahead, and returns the budget for the {@link #count} that must
   * follow: one step if the lookahead has done the work.
   */
  Budget adoptLookahead(Budget slice) {
    return lookahead != null && lookahead.adopt(books) && !lookahead.metTrackedDirectory
        ? Budget.ONE_STEP
        : slice;
  }

  private boolean visit(Trail<N>.Level level, boolean inRound, Budget budget) {
    int batched = trail.countBatch();
    if (batched > 0) {
      return budget.spend(batched);
    }
    N child = level.children.get(level.next);
    if (!tree.isDirectory(child)) {
      return budget.spend(trail.countFile(child));
    }
    Region<N> region = regions.of(child);
    Globs globs = level.globs.below(tree.name(child));
    if (region != null && globs.isAlive() && !region.globs.isAlive()) {
      regions.match(region, globs);
    }
    if (region != null && region.totals != null && (!inRound || region.round == trail.round)) {
      if (level.surveyed && survey != null && region.round != trail.round) {
        survey.partial = true;
      }
      level.counts.add(region.totals, 1);
      level.next++;
      return budget.spend(4);
    }
    boolean resumes = region != null && region.recount != null;
    trail.enter(child, region, globs, inRound || (region == null && level.surveyed));
    // Finding the way back to the cursor is free, or a very deep tree could never advance.
    return resumes || budget.spend(globs.isAlive() ? 8 : 1);
  }

  private boolean leave(Trail<N>.Level level, Budget budget) {
    if (level.region != null || trail.isWorthTracking(0)) {
      Region<N> region = trail.track();
      if (level.surveyed) {
        region.round = trail.round;
      }
      if (books.settle(region, level.counts)) {
        repairs++;
      }
    }
    trail.leave();
    return budget.spend(1);
  }
}
