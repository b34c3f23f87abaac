package io.nnscope.agent.namespace;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.nnscope.agent.host.Host;
import io.nnscope.agent.ledger.EventBook;
import io.nnscope.agent.ledger.Events;
import io.nnscope.agent.ledger.Ledger;
import io.nnscope.agent.ledger.LedgerCopy;
import io.nnscope.agent.ledger.Survey;
import io.nnscope.agent.ledger.TimeBudget;
import io.nnscope.agent.ledger.Tree;
import io.nnscope.agent.settings.PathList;
import io.nnscope.agent.settings.Settings;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/**
 * The ledger thread's work: start the ledger, keep its census and audit going, and copy it for the
 * publisher.
 */
public final class Bookkeeper<N> {
  private static final long HOOK_WALK_NANOS = 700_000;
  private static final long IDLE_NANOS = MILLISECONDS.toNanos(200);
  private static final long AUDIT_SLICE_NANOS = 250_000;
  private static final long AUDIT_REST_NANOS = SECONDS.toNanos(1);
  private static final long MIN_LOOKAHEAD_NANOS = MILLISECONDS.toNanos(1);
  private static final long MAX_LOOKAHEAD_NANOS = MILLISECONDS.toNanos(50);

  final Tree<N> tree;
  final ReadSlices slices;

  private final Host host;
  private final Settings settings;
  private final EventBook eventBook;
  private final TimeBudget hookBudget = new TimeBudget(HOOK_WALK_NANOS);
  private final TimeBudget auditBudget = new TimeBudget(AUDIT_SLICE_NANOS);
  private final Runnable onReading;

  private volatile @Nullable Ledger<N> ledger;
  private volatile @Nullable Reading reading;
  private volatile PathList prefixes;
  private volatile CensusFigures census = new CensusFigures();

  // The ledger thread's own.
  private PathList appliedPrefixes;
  private boolean censusStarted;
  private long censusStart;
  private long lookaheadNanos = MAX_LOOKAHEAD_NANOS;
  private int changesSeen;
  private long nextCopy;
  private long nextAudit;
  private long nextAuditSlice;
  private boolean hurriedAudit;
  private long roundsSeen;
  private long repairsSeen;

  public Bookkeeper(
      Tree<N> tree,
      ReentrantReadWriteLock namespaceLock,
      Host host,
      Settings settings,
      Runnable onReading) {
    this.tree = tree;
    this.slices = new ReadSlices(namespaceLock);
    this.host = host;
    this.settings = settings;
    this.eventBook = new EventBook(2 * settings.maxPublished);
    this.prefixes = settings.prefixes;
    this.appliedPrefixes = settings.prefixes;
    this.onReading = onReading;
  }

  /** Null while there is no ledger, when hooks have nothing to do. */
  public @Nullable Ledger<N> ledger() {
    return ledger;
  }

  public @Nullable Reading reading() {
    return ledger == null ? null : reading;
  }

  public CensusFigures census() {
    return census;
  }

  /** Events under the root. Read without the lock, so a moment old. */
  public Events rootEvents() {
    return eventBook.root;
  }

  public long readLockNanos() {
    return slices.heldNanos();
  }

  public PathList prefixes() {
    return prefixes;
  }

  public void setPrefixes(PathList prefixes) {
    this.prefixes = prefixes;
  }

  /** From any thread, at once. The next {@link #step} starts a new census. */
  public void discard() {
    ledger = null;
    reading = null;
  }

  /** From here on every change is booked. */
  public Ledger<N> open() throws InterruptedException {
    appliedPrefixes = prefixes;
    beginRehearsal();
    Ledger<N> fresh = newLedger(eventBook);
    fresh.setSecond(host.viewMillis() / 1000);
    reading = null;
    slices.takeLongestNanos();
    // Under the lock, so that no hook sees half of a change.
    slices.slice(
        budget -> {
          fresh.begin(appliedPrefixes.globs);
          ledger = fresh;
          return true;
        });
    censusStarted = false;
    roundsSeen = repairsSeen = changesSeen = 0;
    return fresh;
  }

  /** Makes the first {@link #step steps} as quick under the lock as later ones. */
  public void rehearse() throws InterruptedException {
    beginRehearsal().countAndCopy();
  }

  /** Does one piece of work, and returns how long to rest before the next. */
  public long step() throws InterruptedException {
    Ledger<N> existing = ledger;
    Ledger<N> current = existing != null && existing.isCurrent() ? existing : open();
    if (!censusStarted) {
      censusStarted = true;
      nextCopy = censusStart = System.nanoTime();
    }
    if (host.isActive()) {
      current.setSecond(System.currentTimeMillis() / 1000);
    }
    if (appliedPrefixes != prefixes) {
      appliedPrefixes = prefixes;
      current.setPrefixes(appliedPrefixes.globs, slices);
    }
    long yieldNanos = 0;
    if (current.hasWork()) {
      yieldNanos = lookAhead(current);
      // Once the ledger is discarded, no hook tells it what has spoiled the lookahead.
      slices.slice(budget -> ledger == current && current.count(budget));
    } else {
      audit(current);
    }
    noteProgress(current);
    long overdue = System.nanoTime() - nextCopy;
    // A short repair ends before the copy, so that figures do not blink out.
    if (overdue
        >= (current.hasWork() && reading != null
            ? MILLISECONDS.toNanos(settings.refreshMillis) / 4
            : 0)) {
      copy(current);
    } else if (current.isOverCap()) {
      current.fold(host.viewMillis() / 1000, slices);
    }
    return current.hasWork() || (hurriedAudit && current.isAuditing())
        ? yieldNanos
        : Math.min(IDLE_NANOS, nextCopy - System.nanoTime());
  }

  /** Returns how long to rest for it: it keeps no client from the lock, but may from a core. */
  private long lookAhead(Ledger<N> current) {
    long start = System.nanoTime();
    // Long ones need the lock less often, but short ones fit between a writer's changes.
    lookaheadNanos =
        current.lookAhead(new TimeBudget(lookaheadNanos))
            ? Math.min(MAX_LOOKAHEAD_NANOS, 2 * lookaheadNanos)
            : Math.max(MIN_LOOKAHEAD_NANOS, lookaheadNanos / 2);
    long worked = Math.min(MAX_LOOKAHEAD_NANOS, System.nanoTime() - start);
    int changes = current.changes();
    boolean clientsWrite = changes != changesSeen;
    changesSeen = changes;
    return clientsWrite ? ReadSlices.REST_PER_WORK * worked : 0;
  }

  private Rehearsal beginRehearsal() {
    return new Rehearsal(newLedger(new EventBook(1))).begin(prefixes.globs);
  }

  private Ledger<N> newLedger(EventBook book) {
    return new Ledger<>(
        tree, settings.maxTracked, settings.smallFileBytes, book, hookBudget::renew);
  }

  private void audit(Ledger<N> current) throws InterruptedException {
    long now = System.nanoTime();
    // Owners and heap samples of half the namespace are too old to wait for; doubling keeps that
    // rare.
    Survey survey = current.lastSurvey();
    boolean outgrown = survey == null || host.inodes() > 2 * survey.expectedInodes + 8;
    if (!current.isAuditing()
        && (now - nextAudit >= 0 || (outgrown && now - nextAuditSlice >= 0))) {
      slices.slice(
          budget -> {
            current.startAudit();
            return true;
          });
    }
    hurriedAudit = outgrown;
    if (current.isAuditing() && (hurriedAudit || now - nextAuditSlice >= 0)) {
      slices.slice(budget -> current.audit(hurriedAudit ? budget : auditBudget.renew()));
      nextAuditSlice = now + AUDIT_REST_NANOS;
    }
  }

  private void noteProgress(Ledger<N> current) {
    long now = System.nanoTime();
    if (current.rounds() == roundsSeen && current.repairs() == repairsSeen) {
      return;
    }
    CensusFigures next = census.plusRepairs(current.repairs() - repairsSeen);
    if (current.rounds() > roundsSeen) {
      next =
          roundsSeen == 0
              ? next.withCensus(NANOSECONDS.toMillis(now - censusStart), slices.takeLongestNanos())
              : next.plusAudit();
      nextAudit = now + MILLISECONDS.toNanos(settings.auditMillis);
      nextCopy = roundsSeen == 0 ? now : nextCopy;
    }
    census = next;
    roundsSeen = current.rounds();
    repairsSeen = current.repairs();
  }

  private void copy(Ledger<N> current) throws InterruptedException {
    nextCopy = System.nanoTime() + MILLISECONDS.toNanos(settings.refreshMillis);
    // One more than fits shows whether the cap was hit.
    LedgerCopy copy =
        current.copy(
            () -> host.viewMillis() / 1000,
            settings.maxPublished + 1,
            settings.hiddenPrefixes.globs,
            slices);
    reading = new Reading(copy, current.lastSurvey(), host.viewMillis());
    onReading.run();
  }
}
