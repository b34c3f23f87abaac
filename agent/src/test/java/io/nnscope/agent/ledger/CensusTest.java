package io.nnscope.agent.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A first census of a namespace that is at rest, or written to in one place. */
class CensusTest {
  private static final int OWNERS = 100;
  private static final int FILES_EACH = 1000;

  private final MemoryTree tree = new MemoryTree();
  private int slices;
  private int spentUnderLock;

  @Test
  void atRestTheLockGetsLittleCountingAndOwnersAreExact() {
    Ledger<MemoryTree.Inode> ledger = ledgerOfHomes();

    census(ledger, () -> {});

    assertThat(spentUnderLock).isLessThan(FILES_EACH);
    assertThat(ledger.knownTotals(tree.root()).smallFiles()).isEqualTo(OWNERS * FILES_EACH);
    assertOwnersAreExact(ledger);
  }

  @Test
  void aWriterElsewhereSpoilsNoLookahead() {
    Ledger<MemoryTree.Inode> ledger = ledgerOfHomes();
    ledger.totalsOf("/busy", Work.of(10));

    census(ledger, () -> tree.delete(tree.write("/busy", "f", 1)));

    assertThat(spentUnderLock).isLessThan(FILES_EACH);
  }

  @Test
  void aWriterInTheSamePlaceLeavesTheCountingToTheLockAndNoOwnerCountsTwice() {
    Ledger<MemoryTree.Inode> ledger = ledgerOfHomes();

    census(ledger, () -> tree.renameAndRollBack(tree.mkdirs("/busy")));

    assertThat(spentUnderLock).isGreaterThan(OWNERS * FILES_EACH);
    assertOwnersAreExact(ledger);
  }

  @Test
  void aRenameShowsThatClientsWriteButTheCensusItselfDoesNot() {
    Ledger<MemoryTree.Inode> ledger = ledgerOfHomes();
    census(ledger, () -> {});
    assertThat(ledger.changes()).isZero();

    tree.rename(tree.mkdirs("/busy"), tree.root(), "renamed");

    assertThat(ledger.changes()).isNotZero();
  }

  @Test
  void smallPrefixesShareATurnAtTheLock() {
    IntStream.range(0, 900).forEach(i -> tree.mkdirs("/user/u" + i));

    census(ledger(Work.globs("/user/*")), () -> {});

    assertThat(slices).isLessThan(900 / 10);
    assertThat(spentUnderLock).isLessThan(900);
  }

  @Test
  void aLookaheadCountsSmallPrefixesAndTheirAncestorsOnce() {
    IntStream.range(0, 100).forEach(i -> tree.write("/user/u" + i + "/logs", "f", 1));
    Ledger<MemoryTree.Inode> ledger = ledger(Work.globs("/user/*/logs"));

    census(ledger, () -> {});

    assertThat(slices).isLessThan(20);
    assertThat(ledger.hasWork()).isFalse();
    for (int i = 0; i < 100; i++) {
      assertThat(ledger.knownTotals(tree.mkdirs("/user/u" + i)).objects()).isEqualTo(4);
      assertThat(ledger.knownTotals(tree.mkdirs("/user/u" + i + "/logs")).objects()).isEqualTo(3);
    }
    assertThat(ledger.lastSurvey().owners.get("alice").smallFiles).isEqualTo(100);
  }

  @Test
  void oneSliceTracksOnlyAFewOfALookaheadsDirectories() {
    IntStream.range(0, 900).forEach(i -> tree.mkdirs("/user/u" + i));
    Ledger<MemoryTree.Inode> ledger = ledger(Work.globs("/user/*"));

    ledger.lookAhead(Work.of(10_000));
    ledger.count(Work.of(100));

    assertThat(ledger.regions.size()).isBetween(10, 40);
  }

  @Test
  void aCensusThatStartsAgainDoesNotSurveyTrackedDirectoriesTwice() throws Exception {
    Ledger<MemoryTree.Inode> ledger = ledgerOfHomes();
    for (int i = 0; i < 5; i++) {
      ledger.lookAhead(Work.of(10 * FILES_EACH));
      ledger.count(Work.of(100));
    }
    ledger.setPrefixes(Work.globs("/user/*"), Work.slicesOf(10));

    census(ledger, () -> {});

    assertOwnersAreExact(ledger);
  }

  @Test
  void aCensusThatStartsAgainPassesTrackedDirectoriesInFullSlices() throws Exception {
    IntStream.range(0, 500).forEach(i -> tree.mkdirs("/user/u" + i));
    Ledger<MemoryTree.Inode> ledger = ledger(Work.globs("/user/*"));
    while (ledger.regions.size() < 400) {
      ledger.count(Work.of(100));
    }
    ledger.setPrefixes(Work.globs("/user/*/logs"), Work.slicesOf(10));

    census(ledger, () -> {});

    assertThat(slices).isLessThan(100);
  }

  @Test
  void oneSliceMergesOnlyAFewOfADirectorysOwners() {
    tree.mkdirs("/spool");
    for (int owner = 0; owner < 5000; owner++) {
      tree.user = "u" + owner;
      tree.write("/spool", "f" + owner, 1);
    }
    Ledger<MemoryTree.Inode> ledger = ledger(Globs.NONE);
    ledger.count(Work.of(10));

    ledger.lookAhead(Work.of(100_000));
    ledger.count(Work.of(100));

    assertThat(ledger.surveyedInodes()).isBetween(100L, 600L);
  }

  @Test
  void aDirectoryThatIsDeletedInMidCountLeavesTheHeap() {
    Ledger<MemoryTree.Inode> ledger = ledgerLookingAheadInFirstHome();
    MemoryTree.Inode home = tree.mkdirs("/user/u0");
    WeakReference<?> files = new WeakReference<>(home.children);
    tree.delete(tree.mkdirs("/user"));
    // Hadoop, too, lets go of the list without emptying it.
    home.children = new ArrayList<>();

    census(ledger, () -> {});

    System.gc();
    assertThat(files.get()).isNull();
  }

  @Test
  void aSliceThatEndsInASmallDirectoryHandsBackToTheLookahead() {
    for (int i = 0; i < 20 * FILES_EACH; i++) {
      tree.write("/table/p" + i / 23, "f" + i, 0);
    }
    Ledger<MemoryTree.Inode> ledger = ledger(Globs.NONE);
    ledger.count(Work.of(5));
    assertThat(ledger.regions.watched.directory).isSameAs(tree.mkdirs("/table/p0"));

    census(ledger, () -> {});

    assertThat(spentUnderLock).isLessThan(100);
  }

  @Test
  void aLookaheadInADirectoryThatIsThenDeletedIsDropped() {
    Ledger<MemoryTree.Inode> ledger = ledgerLookingAheadInFirstHome();
    tree.delete(tree.mkdirs("/user"));

    census(ledger, () -> {});

    assertThat(ledger.lastSurvey().owners.get("u0").objects).isLessThan(FILES_EACH);
  }

  @Test
  void aLookaheadInADirectoryThatMustStartAgainIsDropped() throws Exception {
    Ledger<MemoryTree.Inode> ledger = ledgerLookingAheadInFirstHome();
    ledger.setPrefixes(Work.globs("/moved/*"), Work.slicesOf(10));
    tree.rename(tree.mkdirs("/user/u0"), tree.root(), "moved");

    census(ledger, () -> {});

    assertThat(ledger.knownTotals(tree.mkdirs("/moved")).files()).isEqualTo(FILES_EACH);
  }

  @ParameterizedTest
  @CsvSource({
    "1, 1",
    "4096, 2",
    "65536, 3",
    "1048576, 4",
    "16777216, 5",
    "134217728, 6",
    "1073741824, 7"
  })
  void aSizeClassBeginsAtItsBound(long bound, int sizeClass) {
    Counts counts = new Counts();
    counts.addNode(tree, tree.write("/", "below", bound - 1), 0);
    counts.addNode(tree, tree.write("/", "at", bound), 0);
    counts.addNode(tree, tree.write("/", "largest", Long.MAX_VALUE), 0);

    long[] expected = new long[8];
    expected[sizeClass - 1]++;
    expected[sizeClass]++;
    expected[7]++;
    assertThat(counts.sizeHistogram()).isEqualTo(expected);
  }

  private Ledger<MemoryTree.Inode> ledgerOfHomes() {
    tree.mkdirs("/busy");
    tree.mkdirs("/user");
    for (int owner = 0; owner < OWNERS; owner++) {
      tree.user = "u" + owner;
      for (int file = 0; file < FILES_EACH; file++) {
        tree.write("/user/" + tree.user, "f" + file, 1);
      }
    }
    tree.user = "alice";
    return ledger(Globs.NONE);
  }

  private Ledger<MemoryTree.Inode> ledger(Globs prefixes) {
    Ledger<MemoryTree.Inode> ledger =
        new Ledger<>(tree, 1000, 1000, new EventBook(10), () -> Work.of(100));
    ledger.begin(prefixes);
    tree.journal = ledger.journal;
    return ledger;
  }

  private Ledger<MemoryTree.Inode> ledgerLookingAheadInFirstHome() {
    Ledger<MemoryTree.Inode> ledger = ledgerOfHomes();
    ledger.count(Work.of(10));
    assertThat(ledger.regions.watched.directory).isSameAs(tree.mkdirs("/user/u0"));
    ledger.lookAhead(Work.of(10 * FILES_EACH));
    return ledger;
  }

  private void census(Ledger<MemoryTree.Inode> ledger, Runnable client) {
    while (ledger.rounds() == 0) {
      slices++;
      ledger.lookAhead(Work.of(10 * FILES_EACH));
      client.run();
      Budget slice = Work.of(100);
      ledger.count(
          inodes -> {
            spentUnderLock += inodes;
            return slice.spend(inodes);
          });
    }
  }

  private static void assertOwnersAreExact(Ledger<?> ledger) {
    for (int owner = 0; owner < OWNERS; owner++) {
      Survey.Holdings holdings = ledger.lastSurvey().owners.get("u" + owner);
      assertThat(holdings.objects).isEqualTo(1 + 2 * FILES_EACH);
      assertThat(holdings.smallFiles).isEqualTo(FILES_EACH);
    }
  }
}
