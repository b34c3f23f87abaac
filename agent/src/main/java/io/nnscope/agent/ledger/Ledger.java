package io.nnscope.agent.ledger;

import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One namespace's account, from its first census until a fault or the switch discards it. */
public final class Ledger<N> {
  private static final int CAP_MEMORY_SECONDS = 60;

  /** For what stirs no directory: a new quota, or room that a deleted prefix has left. */
  private static final int COPIES_PER_FULL_SCAN = 30;

  public final Journal<N> journal;

  final Regions<N> regions;
  private final Tree<N> tree;
  private final Books<N> books;
  private final Nominations<N> nominations;
  private final Keeping keeping;
  private final Census<N> census;
  private volatile @Nullable Survey lastSurvey;
  private final AtomicLong rounds = new AtomicLong();
  private long copies;

  /**
   * @param hookBudgets gives a hook its time for one walk
   */
  public Ledger(
      Tree<N> tree,
      int cap,
      long smallFileBytes,
      EventBook eventBook,
      Supplier<Budget> hookBudgets) {
    this.tree = tree;
    this.regions = new Regions<>(tree, cap, eventBook);
    this.books = new Books<>(regions);
    this.nominations = new Nominations<>(regions);
    this.keeping = new Keeping(tree.inodes());
    this.census = new Census<>(regions, books, keeping, smallFileBytes);
    this.journal = new Journal<>(regions, books, nominations, keeping, smallFileBytes, hookBudgets);
  }

  /** Starts the first census. Call it before any hook can reach the journal. */
  public void begin(Globs prefixes) {
    regions.match(regions.root, prefixes);
    regions.requestCount(regions.root);
    census.startRound();
    audit(Budget.ONE_STEP);
  }

  /**
   * Does the bulk of the first census. Call it without the lock, before each {@link #count}, which
   * then has little to do unless a client has written to the same place. Returns false if one has.
   */
  public boolean lookAhead(Budget budget) {
    return rounds() > 0 || census.lookAhead(budget);
  }

  /** Counts what has no totals or doubtful ones. Returns whether nothing is left. */
  public boolean count(Budget budget) {
    if (journal.isInCompound()) {
      throw new IllegalStateException(
          "the end of a delete, rename, truncate or concat was not seen");
    }
    if (!regions.freeDeleted(budget)) {
      return false;
    }
    // The first round goes alone, so that it visits everything once.
    if (regions.root.totals == null && !audit(census.adoptLookahead(budget))) {
      return false;
    }
    while (!regions.waiting.isEmpty()) {
      if (!census.count(regions.waiting.iterator().next(), false, budget)) {
        return false;
      }
      if (!budget.spend(8)) {
        break;
      }
    }
    regions.hasWork = !regions.waiting.isEmpty();
    return !regions.hasWork;
  }

  /** Begins a recount of everything, during which all totals stay in use. */
  public void startAudit() {
    census.startRound();
  }

  /** Goes on with the current round. Returns whether it is over. */
  public boolean audit(Budget budget) {
    Survey survey = census.survey;
    if (survey == null) {
      return true;
    }
    if (!census.isRoundOver() && !census.count(regions.root, true, budget)) {
      return false;
    }
    survey.endMillis = System.currentTimeMillis();
    census.survey = null;
    if (!survey.partial) {
      lastSurvey = survey;
    }
    rounds.incrementAndGet();
    return true;
  }

  /** The directory's exact totals; null if it needs another slice. */
  public @Nullable Counts totalsOf(String path, Budget budget) {
    N directory = Names.directoryAt(tree, path);
    if (directory == null) {
      throw new IllegalArgumentException("no such directory: " + path);
    }
    Region<N> region = regions.track(directory);
    // Only what is unmeasured can spoil totals, but it may lie anywhere below.
    if (!regions.unmeasured.isEmpty() && !count(budget)) {
      return null;
    }
    if (region.totals == null && !census.count(region, false, budget)) {
      return null;
    }
    return requireNonNull(region.totals).copy();
  }

  /** The totals of a directory that happens to be tracked and counted. */
  public @Nullable Counts knownTotals(N directory) {
    Region<N> region = regions.of(directory);
    return region == null || region.totals == null ? null : region.totals.copy();
  }

  /** Gives changes that carry no time of their own, such as allocations, this one. */
  public void setSecond(long second) {
    books.second = second;
  }

  /** Takes new prefixes; a recount of the directories on their way finds them. */
  public void setPrefixes(Globs prefixes, Slicer slicer) throws InterruptedException {
    slicer.slice(
        budget -> {
          Deque<Region<N>> matched = new ArrayDeque<>(singletonList(regions.root));
          while (!matched.isEmpty()) {
            Region<N> region = matched.pop();
            for (Region<N> child = region.firstChild;
                child != null && region.globs.mayMatchBelow;
                child = child.nextSibling) {
              if (child.globs.isAlive()) {
                matched.push(child);
              }
            }
            // The old object stays in the event book, with its path.
            if (region.globs.matchesHere && region != regions.root) {
              region.events = region.events.copy();
            }
            regions.match(region, Globs.NONE);
          }
          keeping.pinnedFloor = 0;
          regions.match(regions.root, prefixes);
          return true;
        });
  }

  /** Folds what is not worth tracking. Call it without the lock. */
  public void fold(long now, Slicer slicer) throws InterruptedException {
    fold(new Scan<>(regions, keeping, now, true), slicer);
    // That scan chose nothing to copy, so the next must look at everything again.
    copies = 0;
  }

  /** Folds, and copies what is worth publishing. Call it without the lock. */
  public LedgerCopy copy(LongSupplier second, int configured, Globs hidden, Slicer slicer)
      throws InterruptedException {
    int beforeScan = regions.newcomers.mark();
    Scan<N> scan =
        new Scan<>(regions, keeping, second.getAsLong(), copies++ % COPIES_PER_FULL_SCAN == 0);
    fold(scan, slicer);
    Set<Region<N>> chosen = scan.toCopy(configured);
    LedgerCopy copy =
        slicer.slice(
            budget -> {
              // The wait for the lock may have been a standby's whole batch of edits.
              regions.newcomers.takeSince(beforeScan, chosen);
              long now = second.getAsLong();
              return new LedgerCopy(
                  regions,
                  chosen,
                  keeping.pinnedFloor > 0 || now - nominations.refusedSecond < CAP_MEMORY_SECONDS,
                  now);
            });
    copy.conceal(hidden);
    return copy;
  }

  private void fold(Scan<N> scan, Slicer slicer) throws InterruptedException {
    Set<Region<N>> victims = scan.toFold();
    Iterator<Region<N>> remaining = victims.iterator();
    while (remaining.hasNext()) {
      slicer.slice(
          budget -> {
            do {
              Region<N> at = remaining.next();
              while (at != null
                  && at.parent != null
                  && at.firstChild == null
                  && at.recount == null
                  && at.unmeasured == null
                  && victims.contains(at)) {
                Region<N> parent = at.parent;
                regions.drop(at);
                at = parent;
              }
            } while (remaining.hasNext() && budget.spend(4));
            return true;
          });
    }
  }

  // What follows may be read without the lock.

  public boolean hasWork() {
    return regions.hasWork;
  }

  /** Differs after any booked change, also a rename that is no event for the root. */
  public int changes() {
    return regions.changes;
  }

  public boolean isOverCap() {
    return !regions.fitsCap(0);
  }

  /** False once Hadoop has loaded another image in place of this namespace. */
  public boolean isCurrent() {
    return tree.root() == regions.root.directory;
  }

  public boolean isAuditing() {
    return census.survey != null;
  }

  public long rounds() {
    return rounds.get();
  }

  public long repairs() {
    return census.repairs;
  }

  public long surveyedInodes() {
    Survey survey = census.survey == null ? lastSurvey : census.survey;
    return survey == null ? 0 : survey.inodes;
  }

  public @Nullable Survey lastSurvey() {
    return lastSurvey;
  }
}
