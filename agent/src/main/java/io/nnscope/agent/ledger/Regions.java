package io.nnscope.agent.ledger;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tracked directories by inode id, and those among them that wait for the census. */
final class Regions<N> {
  /** Room past the cap for what cannot wait for a fold: the census and the target of a rename. */
  private static final int SLACK = 2048;

  final Tree<N> tree;
  final Region<N> root;
  final int cap;
  final Set<Region<N>> waiting = new LinkedHashSet<>();
  final Set<Region<N>> unmeasured = new HashSet<>();
  final Newcomers<N> newcomers = new Newcomers<>();

  /** Whether the census has work. Readable without the lock. */
  volatile boolean hasWork = true;

  /**
   * Where the census stands, and may look ahead without the lock. Null once anything has changed
   * there, outside the deeper tracked directories, which a lookahead does not enter.
   */
  volatile @Nullable Region<N> watched;

  /** Only tells whether clients are writing, so a stale reading without the lock does no harm. */
  int changes;

  private final EventBook eventBook;
  private final @Nullable Region<N>[] buckets;
  private final Deque<Region<N>> deleted = new ArrayDeque<>();
  private int size;

  @SuppressWarnings("unchecked") // Generic arrays cannot be made directly.
  Regions(Tree<N> tree, int cap, EventBook eventBook) {
    this.tree = tree;
    this.cap = cap;
    this.eventBook = eventBook;
    this.buckets = (Region<N>[]) new Region<?>[Integer.highestOneBit(Math.max(cap, SLACK)) * 2];
    this.root = new Region<>(tree.root(), tree.id(tree.root()), new byte[0]);
    root.events = eventBook.root;
    insert(root);
  }

  int size() {
    return size;
  }

  boolean fitsCap(int more) {
    return size + more <= cap;
  }

  boolean fitsSlack(int more) {
    return size + more <= cap + SLACK;
  }

  @Nullable Region<N> of(N directory) {
    long id = tree.id(directory);
    Region<N> region = buckets[bucket(id)];
    while (region != null && region.id != id) {
      region = region.nextInBucket;
    }
    return region;
  }

  /** The directory and its untracked ancestors, outermost first; empty if it is tracked. */
  Deque<N> untrackedChain(N directory) {
    Deque<N> chain = new ArrayDeque<>();
    for (N at = directory; of(at) == null; at = requireNonNull(tree.parent(at))) {
      chain.push(at);
    }
    return chain;
  }

  Region<N> nearest(N directory) {
    for (N at = directory; ; at = requireNonNull(tree.parent(at))) {
      Region<N> region = of(at);
      if (region != null) {
        return region;
      }
    }
  }

  /** Tracks the directory and its ancestors. No totals change: the census counts the new ones. */
  Region<N> track(N directory) {
    Region<N> region = nearest(directory);
    for (N next : untrackedChain(directory)) {
      region = trackChild(region, next);
    }
    return region;
  }

  Region<N> trackChild(Region<N> parent, N directory) {
    Region<N> region =
        new Region<>(tree.resolve(directory), tree.id(directory), tree.name(directory));
    region.linkBelow(parent);
    insert(region);
    match(region, parent.globs.below(region.name));
    if (!region.globs.matchesHere) {
      newcomers.add(region);
    }
    requestCount(region);
    return region;
  }

  /** Applies the configured prefixes that are alive at the region's path. */
  void match(Region<N> region, Globs globs) {
    region.stirred = true;
    region.globs = globs;
    region.prefixesFound = !globs.mayMatchBelow;
    if (globs.matchesHere && region != root) {
      region.events = eventBook.of(Names.pathOf(tree, region.directory), region.events);
      newcomers.add(region);
    }
    if (globs.mayMatchBelow) {
      region.recount = null;
      requestCount(region);
    }
  }

  /** Notes a change of which this is the nearest tracked directory. */
  void disturb(Region<N> region) {
    changes++;
    if (watched == region) {
      watched = null;
    }
  }

  void requestCount(Region<N> region) {
    waiting.add(region);
    hasWork = true;
  }

  /** Stops tracking a region that has no tracked children. Its ancestors keep its counts. */
  void drop(Region<N> region) {
    region.unlink();
    region.dropped = true;
    waiting.remove(region);
    unmeasured.remove(region);
    size--;
    int bucket = bucket(region.id);
    Region<N> before = requireNonNull(buckets[bucket]);
    if (before == region) {
      buckets[bucket] = region.nextInBucket;
      return;
    }
    while (before.nextInBucket != region) {
      before = requireNonNull(before.nextInBucket);
    }
    before.nextInBucket = region.nextInBucket;
  }

  /** Drops a region with all below it, whatever that costs. */
  void dropSubtree(Region<N> top) {
    while (!top.dropped) {
      drop(leafBelow(top));
    }
  }

  /** Takes a deleted subtree out at once; what the budget cannot free is left for later. */
  void bury(Region<N> top, Budget budget) {
    top.unlink();
    deleted.add(top);
    hasWork |= !freeDeleted(budget);
  }

  /** Returns whether all deleted regions are gone. */
  boolean freeDeleted(Budget budget) {
    for (Region<N> top = deleted.peek(); top != null; top = deleted.peek()) {
      for (Region<N> at = leafBelow(top); ; ) {
        if (at.globs.matchesHere && at.totals != null) {
          at.events.add(Change.DELETED, at.totals);
        }
        Region<N> parent = at.parent;
        drop(at);
        if (parent == null) {
          break;
        }
        if (!budget.spend(4)) {
          return false;
        }
        at = leafBelow(parent);
      }
      deleted.remove();
    }
    return true;
  }

  /** Safe without the lock, when it may miss a region that is just being added. */
  List<Region<N>> list(boolean onlyStirred) {
    List<Region<N>> listed = new ArrayList<>();
    for (Region<N> first : buckets) {
      for (Region<N> region = first; region != null; region = region.nextInBucket) {
        if (region.stirred || !onlyStirred) {
          listed.add(region);
        }
      }
    }
    return listed;
  }

  private static <N> Region<N> leafBelow(Region<N> top) {
    Region<N> leaf = top;
    while (leaf.firstChild != null) {
      leaf = leaf.firstChild;
    }
    return leaf;
  }

  private void insert(Region<N> region) {
    // A lookahead that reads this bucket just now could miss the rest of it.
    watched = null;
    int bucket = bucket(region.id);
    region.nextInBucket = buckets[bucket];
    buckets[bucket] = region;
    size++;
  }

  private int bucket(long id) {
    return spread(id) & (buckets.length - 1);
  }

  /** Directory ids come in regular strides, which plain masking would pile up. */
  static int spread(long id) {
    return (int) ((id * 0x9E3779B97F4A7C15L) >>> 40);
  }
}
