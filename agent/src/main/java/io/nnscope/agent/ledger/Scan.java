package io.nnscope.agent.ledger;

import static java.util.Collections.singletonList;

import io.nnscope.agent.ranking.Top;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;

/**
 * One look at the tracked directories without the lock, to choose which to fold and which to copy.
 * A stale reading can only make the choice a little worse.
 */
final class Scan<N> {
  private static final int HEAVIEST = 60;
  private static final int BUSIEST = 300;
  private static final int NEAREST_WALLS = 20;

  /** A directory says nothing of its own if one child has this share of it. */
  private static final double ALL_BUT = 0.9;

  private final Regions<N> regions;
  private final Keeping keeping;
  private final int tracked;
  private final boolean nearCap;
  private final List<Region<N>> weighed;

  /**
   * Weighing misses the cache several times for each directory, so a large ledger's quiet ones are
   * passed over.
   *
   * @param everything whether to weigh those too
   */
  Scan(Regions<N> regions, Keeping keeping, long now, boolean everything) {
    this.regions = regions;
    this.keeping = keeping;
    this.tracked = regions.size();
    this.nearCap = tracked > regions.cap - regions.cap / 8;
    this.weighed = regions.list(!everything && !nearCap && tracked > regions.cap / 8);
    for (Region<N> region : weighed) {
      weigh(region, now);
    }
    for (Region<N> region : weighed) {
      Region<N> parent = region.parent;
      if (parent != null) {
        parent.rank.largestChildObjects =
            Math.max(parent.rank.largestChildObjects, region.rank.objects);
        parent.rank.largestChildSmallFiles =
            Math.max(parent.rank.largestChildSmallFiles, region.rank.smallFiles);
        parent.rank.largestChildBusyness =
            Math.max(parent.rank.largestChildBusyness, region.rank.busyness);
      }
    }
  }

  /** Light, idle directories; near the cap, all but the weightiest of each kind. */
  Set<Region<N>> toFold() {
    int cap = regions.cap;
    Set<Region<N>> fold = new HashSet<>();
    if (nearCap) {
      Set<Region<N>> kept = new HashSet<>(singletonList(regions.root));
      long pinnedFloor =
          keep(
              kept,
              Math.max(cap / 2, cap - cap / 4 - 2048),
              rank -> isPinned(rank) ? rank.objects + 1 : 0);
      keeping.pinnedFloor = Math.max(keeping.pinnedFloor, pinnedFloor);
      keep(kept, Math.min(kept.size() + cap / 4, cap - cap / 4), rank -> rank.busyness);
      keeping.heavy =
          Math.max(
              keeping.heavy,
              1
                  + keep(
                      kept,
                      cap - cap / 4,
                      rank -> rank.objects >= keeping.heavy ? rank.objects : 0));
      fold.addAll(weighed);
      fold.removeAll(kept);
      return fold;
    }
    long unpressed = Keeping.unpressed(regions.tree.inodes());
    keeping.heavy = Math.max(unpressed, tracked < cap / 2 ? keeping.heavy / 2 : keeping.heavy);
    if (tracked < cap / 4) {
      keeping.pinnedFloor = 0;
    }
    for (Region<N> region : weighed) {
      Rank rank = region.rank;
      if (region.firstChild == null
          && region != regions.root
          && rank.busyness == 0
          && rank.objects < keeping.heavy
          && !isPinned(rank)) {
        fold.add(region);
      }
    }
    return fold;
  }

  /** The directories that a snapshot may need. Their ancestors come with them. */
  Set<Region<N>> toCopy(int configured) {
    Set<Region<N>> chosen = new LinkedHashSet<>();
    chosen.addAll(top(configured, rank -> rank.configured ? rank.objects + 1 : 0));
    chosen.addAll(top(HEAVIEST, rank -> own(rank.objects, rank.largestChildObjects)));
    chosen.addAll(top(HEAVIEST, rank -> own(rank.smallFiles, rank.largestChildSmallFiles)));
    // Beside a busy child, a directory's own small growth still matters.
    chosen.addAll(top(BUSIEST, rank -> rank.busyness - rank.largestChildBusyness));
    chosen.addAll(top(NEAREST_WALLS, rank -> rank.children));
    chosen.addAll(top(NEAREST_WALLS, rank -> (long) Math.ceil(rank.quotaShare * 1e9)));
    for (Region<N> region : chosen) {
      for (Region<N> at = region; at != null && !at.rank.chosen; at = at.parent) {
        at.rank.chosen = at.stirred = true;
      }
    }
    return chosen;
  }

  private void weigh(Region<N> region, long now) {
    Rank rank = region.rank;
    // First, so that a change from now on stirs it again.
    region.stirred = rank.chosen = false;
    Counts totals = region.totals;
    rank.objects = totals == null ? 0 : totals.objects();
    rank.smallFiles = totals == null ? 0 : totals.smallFiles();
    rank.busyness = region.activity.busyness(now);
    if (rank.busyness > 0) {
      region.stirred = true;
    }
    rank.configured = region.globs.matchesHere;
    rank.largestChildObjects = rank.largestChildSmallFiles = rank.largestChildBusyness = 0;
    rank.children = regions.tree.children(region.directory).size();
    long quota = regions.tree.nameQuota(region.directory);
    rank.quotaShare =
        quota < 0
            ? 0
            : Math.max(
                    1.0,
                    (double)
                        Math.max(
                            totals == null ? 0 : totals.inodes(),
                            regions.tree.nameQuotaUsage(region.directory)))
                / Math.max(1, quota);
  }

  private static boolean isPinned(Rank rank) {
    return rank.configured || rank.quotaShare > 0;
  }

  private static long own(long whole, long largestChild) {
    return largestChild >= ALL_BUT * whole ? 0 : whole;
  }

  /** Keeps the best with their ancestors up to a size. Returns the best score left out, or 0. */
  private long keep(Set<Region<N>> kept, int size, ToLongFunction<Rank> score) {
    long bestLeftOut = 0;
    for (Region<N> region : top(weighed.size(), score)) {
      Set<Region<N>> chain = new HashSet<>();
      Region<N> at = region;
      while (at != null
          && !kept.contains(at)
          && kept.size() + chain.size() <= size
          && chain.add(at)) {
        at = at.parent;
      }
      if (chain.isEmpty() ? kept.contains(region) : kept.size() + chain.size() <= size) {
        kept.addAll(chain);
      } else {
        bestLeftOut = Math.max(bestLeftOut, score.applyAsLong(region.rank));
      }
    }
    return bestLeftOut;
  }

  private List<Region<N>> top(int count, ToLongFunction<Rank> score) {
    return Top.of(weighed, count, region -> (double) score.applyAsLong(region.rank));
  }
}
