package io.nnscope.agent.ledger;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns each change of the namespace into bookings. The hooks call it under the write lock: after a
 * simple change, and on both sides of a compound one, whose inner steps it ignores.
 */
public final class Journal<N> {
  private static final long NO_STOP = -1;
  private static final int CREATES_PER_SAMPLE = 32;
  private static final int EARLY_SAMPLES_PER_SECOND = 64;

  private final Tree<N> tree;
  private final Regions<N> regions;
  private final Books<N> books;
  private final Nominations<N> nominations;
  private final Keeping keeping;
  private final Measure<N> measure;
  private final long smallFileBytes;
  private final Supplier<Budget> budgets;

  private final Counts counts = new Counts();
  private final Counts before = new Counts();
  private long sampleSecond;
  private int earlySamples;

  // The compound change in progress.
  private boolean inCompound;
  private @Nullable N subject;
  private @Nullable N oldParent;
  private byte[] oldName = new byte[0];
  private @Nullable N overwritten;
  private boolean measured;
  private final IdentityHashMap<N, Counts> concatenated = new IdentityHashMap<>();

  Journal(
      Regions<N> regions,
      Books<N> books,
      Nominations<N> nominations,
      Keeping keeping,
      long smallFileBytes,
      Supplier<Budget> budgets) {
    this.tree = regions.tree;
    this.regions = regions;
    this.books = books;
    this.nominations = nominations;
    this.keeping = keeping;
    this.measure = new Measure<>(regions, smallFileBytes);
    this.smallFileBytes = smallFileBytes;
    this.budgets = budgets;
  }

  /** A new file, directory or symlink. */
  public void added(N node) {
    N parent = tree.parent(node);
    if (inCompound || parent == null) {
      return;
    }
    setTime(tree.modifiedMillis(node));
    counts.clear().addNode(tree, node, smallFileBytes);
    Region<N> region = post(parent, tree.name(node), Change.CREATED, counts);
    if (region == null) {
      return;
    }
    sampleAuthor(region, node, 1);
    if (region.globs.mayMatchBelow && tree.isDirectory(node)) {
      trackPrefixesDownTo(node, false);
      Region<N> own = regions.of(node);
      if (own != null) {
        own.events.add(Change.CREATED, counts);
      }
    }
  }

  /** The block that was last now has its final length. */
  public void blockAdded(N file) {
    if (isBookable(file)) {
      postFile(file, Change.CREATED, counts.clear().addBlocks(1, tree.blockLength(file, 1)));
    }
  }

  public void lastBlockRemoved(N file) {
    if (!inCompound && Names.isLive(tree, file)) {
      postFile(file, Change.DELETED, counts.clear().addBlocks(1, tree.blockLength(file, 0)));
    }
  }

  public void closed(N file) {
    if (isBookable(file)) {
      setTime(tree.modifiedMillis(file));
      postFile(file, Change.CLOSED, closing(file));
    }
  }

  public void reopened(N file) {
    if (isBookable(file)) {
      postFile(file, Change.REOPENED, closing(file));
    }
  }

  /** Measures now, since a deleted subtree is torn down. */
  public void beforeDelete(N node, long millis) {
    begin(node, millis);
    measured = measure.subtree(node, before, budgets.get());
  }

  /** Returns the objects deleted; -1 if there were too many to count. */
  public long afterDelete(boolean succeeded) {
    N node = end();
    N parent = oldParent;
    if (parent == null || (!succeeded && Names.holds(tree, parent, oldName, node))) {
      return cameToNothing();
    }
    remove(node, parent, oldName, measured);
    return measured ? before.objects() : -1;
  }

  /**
   * Notes where the source stands.
   *
   * @param existing what stands at the destination now
   */
  public void beforeRename(N node, @Nullable N existing, long millis) {
    begin(node, millis);
    // Only a file or an empty directory can be overwritten.
    overwritten =
        existing == null || (tree.isDirectory(existing) && !tree.children(existing).isEmpty())
            ? null
            : existing;
    if (overwritten != null) {
      measure.subtree(overwritten, before, budgets.get());
    }
  }

  /**
   * Judges by the tree, since a rename can roll back. Returns the objects moved; -1 if too many to
   * count.
   */
  public long afterRename() {
    N node = end();
    N from = oldParent;
    N replaced = overwritten;
    overwritten = null;
    // A source that Hadoop failed to unlink under a snapshot stays in place, but loses its parent.
    if (from == null || (tree.parent(node) == null && Names.holds(tree, from, oldName, node))) {
      return cameToNothing();
    }
    N to = requireNonNull(tree.parent(node), "a rename lost its source");
    if (tree.id(to) == tree.id(from) && Arrays.equals(tree.name(node), oldName)) {
      return cameToNothing();
    }
    if (replaced != null) {
      remove(replaced, to, tree.name(node), true);
    }
    return move(node, from, to);
  }

  /** Before a truncate, with no sources, or a concat. */
  public void beforeRewrite(N file, List<? extends N> sources, long millis) {
    begin(file, millis);
    before.clear().addNode(tree, file, smallFileBytes);
    for (N source : sources) {
      Counts own = new Counts();
      own.addNode(tree, source, smallFileBytes);
      concatenated.put(source, own);
    }
  }

  public void afterRewrite() {
    N file = end();
    N parent = requireNonNull(oldParent);
    for (Map.Entry<N, Counts> source : concatenated.entrySet()) {
      byte[] name = tree.name(source.getKey());
      if (!Names.holds(tree, parent, name, source.getKey())) {
        // The inode goes, but its blocks only change files.
        long blocks = source.getValue().blocks();
        post(parent, name, Change.DELETED, source.getValue().addBlocks(-blocks, 0));
        post(parent, name, Change.ADJUSTED, counts.clear().addBlocks(-blocks, 0));
      }
    }
    concatenated.clear();
    counts.clear().addNode(tree, file, smallFileBytes);
    long cutOff = Math.max(0, before.blocks() - counts.blocks());
    postFile(file, Change.ADJUSTED, counts.add(before, -1).addBlocks(cutOff, 0));
    postFile(file, Change.DELETED, counts.clear().addBlocks(cutOff, 0));
  }

  /** True outside the write lock only if a hook lost its second half. */
  boolean isInCompound() {
    return inCompound;
  }

  private void begin(N node, long millis) {
    if (inCompound) {
      throw new IllegalStateException("the end of the previous change was not seen");
    }
    inCompound = true;
    setTime(millis);
    subject = tree.resolve(node);
    oldParent = tree.parent(node);
    oldName = tree.name(node);
  }

  private N end() {
    N node = requireNonNull(subject);
    inCompound = false;
    subject = null;
    return node;
  }

  /** Nothing is booked, but a lookahead may have seen the steps that Hadoop then took back. */
  private long cameToNothing() {
    regions.watched = null;
    return 0;
  }

  private void remove(N node, N parent, byte[] name, boolean complete) {
    if (post(parent, name, Change.DELETED, before) != null && !complete) {
      books.markUnmeasured(Change.DELETED, null);
    }
    Region<N> region = tree.isDirectory(node) ? regions.of(node) : null;
    if (region != null) {
      regions.bury(region, budgets.get());
    }
  }

  private long move(N node, N from, N to) {
    Budget budget = budgets.get();
    boolean complete = measure.subtree(node, counts, budget);
    N shared = commonAncestor(from, to);
    nominations.vote(from, tree.id(shared), -counts.objects(), books.second);
    nominations.vote(to, tree.id(shared), counts.objects(), books.second);
    boolean booksAgree = !tree.isDirectory(node) || follow(node, to, budget);
    trackUnfoundPrefixes(regions.nearest(from), from);
    trackUnfoundPrefixes(regions.nearest(to), to);
    Region<N> within = regions.nearest(shared);

    books.aim(from, oldName);
    books.book(Change.MOVED_OUT, counts, within);
    if (!complete) {
      books.markUnmeasured(Change.MOVED_OUT, within);
    }
    Region<N> target = requireNonNull(books.aim(to, tree.name(node)));
    books.book(Change.MOVED_IN, counts, within);
    if (!complete || !booksAgree) {
      books.markUnmeasured(Change.MOVED_IN, within);
    }
    if (target != within) {
      sampleAuthor(target, node, counts.objects());
    }
    return complete ? counts.objects() : -1;
  }

  /**
   * Takes a moved directory's regions along. Returns false if the cap made it drop them instead.
   */
  private boolean follow(N directory, N to, Budget budget) {
    Region<N> moved = regions.of(directory);
    if (moved != null) {
      moved.events.add(Change.MOVED_OUT, counts);
      if (!regions.fitsSlack(regions.untrackedChain(to).size())) {
        regions.dropSubtree(moved);
        return false;
      }
      moved.unlink();
      moved.name = tree.name(directory);
      moved.linkBelow(regions.track(to));
      forgetOldPaths(moved, budget);
      regions.match(moved, requireNonNull(moved.parent).globs.below(moved.name));
    } else if (regions.nearest(to).globs.mayMatchBelow) {
      trackPrefixesDownTo(directory, true);
      moved = regions.of(directory);
    }
    if (moved != null && moved.globs.matchesHere) {
      moved.events.add(Change.MOVED_IN, counts);
    }
    return true;
  }

  /** Events and growth stay with the path where they happened. */
  private void forgetOldPaths(Region<N> moved, Budget budget) {
    // A configured path's counters must never follow the directory, whatever the time.
    boolean mustFinish = moved.globs.mayMatchBelow;
    for (Region<N> at = moved; at != null; at = at.nextWithin(moved)) {
      at.events = new Events();
      at.activity.clear();
      regions.match(at, Globs.NONE);
      if (!budget.spend(4) && !mustFinish) {
        return;
      }
    }
  }

  private N commonAncestor(N left, N right) {
    if (tree.id(left) == tree.id(right)) {
      return left;
    }
    // Each climber goes on from the other's start, so both have climbed equally far where they
    // meet.
    N a = left;
    N b = right;
    while (tree.id(a) != tree.id(b)) {
      N aboveA = tree.parent(a);
      N aboveB = tree.parent(b);
      a = aboveA == null ? right : aboveA;
      b = aboveB == null ? left : aboveB;
    }
    return a;
  }

  private boolean isBookable(N file) {
    return !inCompound
        && tree.parent(file) != null
        && (!tree.anySnapshots() || Names.isLive(tree, file));
  }

  private Counts closing(N file) {
    return counts
        .clear()
        .addBlocks(0, tree.blockLength(file, 0))
        .close(tree.length(file), smallFileBytes);
  }

  private void postFile(N file, Change change, Counts what) {
    post(requireNonNull(tree.parent(file)), tree.name(file), change, what);
  }

  private @Nullable Region<N> post(N directory, byte[] name, Change change, Counts what) {
    Region<N> region = books.aim(directory, name);
    if (region == null) {
      return null;
    }
    if (region.id != tree.id(directory)) {
      boolean tracksMore = trackUnfoundPrefixes(region, directory);
      if (what.objects() != 0 && change != Change.ADJUSTED) {
        tracksMore |=
            nominations.vote(directory, NO_STOP, change.sign * what.objects(), books.second);
      }
      if (tracksMore) {
        region = books.aim(directory, name);
      }
    }
    books.book(change, what, null);
    return region;
  }

  /** A configured prefix counts events from the start, also before the census has reached it. */
  private boolean trackUnfoundPrefixes(Region<N> nearest, N directory) {
    if (!nearest.prefixesFound) {
      trackPrefixesDownTo(directory, false);
    }
    return !nearest.prefixesFound;
  }

  /**
   * @param alsoIfBelow whether to track the directory for the sake of prefixes that it may hold
   */
  private void trackPrefixesDownTo(N directory, boolean alsoIfBelow) {
    Globs globs = regions.nearest(directory).globs;
    int depth = 0;
    for (N at : regions.untrackedChain(directory)) {
      globs = globs.below(tree.name(at));
      depth++;
      if (globs.matchesHere
          || (alsoIfBelow && globs.mayMatchBelow && tree.id(at) == tree.id(directory))) {
        if (keeping.pinnedFloor > 0 || !regions.fitsSlack(depth)) {
          return;
        }
        regions.track(at);
      }
    }
  }

  private void sampleAuthor(Region<N> nearest, N node, long objects) {
    if (sampleSecond != books.second) {
      sampleSecond = books.second;
      earlySamples = 0;
    }
    // A slow writer is sampled every time, a fast one by chance.
    boolean early =
        nearest.sampledSecond != books.second && earlySamples++ < EARLY_SAMPLES_PER_SECOND;
    if (!early && ThreadLocalRandom.current().nextInt(CREATES_PER_SAMPLE) >= objects) {
      return;
    }
    nearest.sampledSecond = books.second;
    Author author = tree.author(node);
    nearest.ownAuthors.add(author);
    for (Region<N> at = nearest; at != null; at = at.parent) {
      at.subtreeAuthors.add(author);
    }
  }

  private void setTime(long millis) {
    books.second = millis / 1000;
  }
}
