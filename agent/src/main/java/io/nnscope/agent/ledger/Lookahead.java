package io.nnscope.agent.ledger;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * A stretch of the census without the lock, from where the last slice stopped to the edge of a
 * tracked directory. A thread that loses its core here keeps nobody waiting.
 *
 * <p>Clients may be changing what it reads, so it writes nothing that a hook or a reader can see.
 * The next slice adopts its counts only if {@link Regions#watched} shows that none did.
 */
final class Lookahead<N> {
  /** They are tracked under the lock. */
  private static final int MAX_KEPT = 32;

  /** Their holdings are merged under the lock. */
  private static final int MAX_OWNERS = 250;

  /** A counted directory that is to be tracked. */
  private static final class Kept<N> {
    final N directory;
    final Counts totals;

    Kept(N directory, Counts totals) {
      this.directory = directory;
      this.totals = totals;
    }
  }

  private final Tree<N> tree;
  private final Regions<N> regions;
  private final Trail<N> trail;
  private final Trail<N>.Level start;
  private final Survey survey;
  private final Survey findings;

  /** Parents before their children. */
  private final Deque<Kept<N>> kept = new ArrayDeque<>();

  /** The levels down to this depth hold a kept directory, so they must be kept too. */
  private int keptAncestors;

  /** Only a slice can pass such a directory, and more may follow it. */
  boolean metTrackedDirectory;

  Lookahead(Regions<N> regions, Trail<N> trail, Survey survey) {
    this.tree = regions.tree;
    this.regions = regions;
    this.trail = trail;
    this.start = trail.innermost;
    this.survey = survey;
    this.findings = survey.newPart();
  }

  void run(Budget budget) {
    trail.findings = findings;
    start.counts = start.scratch.clear();
    try {
      boolean mayGoOn = true;
      while (mayGoOn && regions.watched != null && findings.owners.size() < MAX_OWNERS) {
        mayGoOn = step(trail.innermost, budget);
      }
    } catch (RuntimeException changedMeanwhile) {
      // The next slice reads the same under the lock, where a true fault shows again.
      regions.watched = null;
    }
  }

  /** Under the lock. Returns false if a change may have spoiled the counts. */
  boolean adopt(Books<N> books) {
    Region<N> region = regions.watched;
    // The directory can also have been deleted, or have to start again.
    if (region == null || region.dropped || region.recount == null) {
      return false;
    }
    start.counts = region.recount.counts.add(start.counts, 1);
    trail.saveCursors(start.depth);
    for (Kept<N> counted : kept) {
      Region<N> tracked = regions.track(counted.directory);
      tracked.round = region.recount.round;
      books.settle(tracked, counted.totals);
    }
    survey.add(findings);
    return true;
  }

  /** Returns whether another step may follow. */
  private boolean step(Trail<N>.Level level, Budget budget) {
    if (level.next == level.size) {
      return level != start && leave(level);
    }
    int batched = trail.countBatch();
    if (batched > 0) {
      return budget.spend(batched);
    }
    N child = level.children.get(level.next);
    if (!tree.isDirectory(child)) {
      return budget.spend(trail.countFile(child));
    }
    // Nothing below an untracked directory is tracked.
    if (level == start && regions.of(child) != null) {
      metTrackedDirectory = true;
      return false;
    }
    Globs globs = level.globs.mayMatchBelow ? level.globs.below(tree.name(child)) : Globs.NONE;
    trail.enter(child, null, globs, level.surveyed);
    return budget.spend(1);
  }

  private boolean leave(Trail<N>.Level level) {
    if (level.depth <= keptAncestors || trail.isWorthTracking(kept.size())) {
      kept.push(new Kept<>(level.directory, level.counts.copy()));
      keptAncestors = level.depth - 1;
    }
    trail.leave();
    return kept.size() < MAX_KEPT;
  }
}
