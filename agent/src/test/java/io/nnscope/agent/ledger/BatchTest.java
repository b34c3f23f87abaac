package io.nnscope.agent.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A table of small partitions, counted as part of a namespace of a million inodes. */
class BatchTest {
  private static final int PARTITIONS = 10_000;
  private static final int INODES_PER_SAMPLE = 50;

  private final MemoryTree tree = new MemoryTree();

  @BeforeEach
  void makeTable() {
    IntStream.range(0, PARTITIONS).forEach(i -> tree.write("/table/p" + i, "f", i % 2 * 5000L));
    tree.inodes = 999_999;
  }

  @Test
  void batchesDoMostOfTheCountingAndLoseNothing() {
    Counts totals = census(Globs.NONE).knownTotals(tree.root());

    assertThat(tree.batchedInodes).isGreaterThan(2 * PARTITIONS * 9 / 10);
    assertThat(totals.directories()).isEqualTo(2 + PARTITIONS);
    assertThat(totals.blocks()).isEqualTo(PARTITIONS / 2);
    assertThat(totals.bytes()).isEqualTo(PARTITIONS / 2 * 5000L);
    assertThat(totals.sizeHistogram())
        .containsExactly(PARTITIONS / 2, 0, PARTITIONS / 2, 0, 0, 0, 0, 0);
  }

  @Test
  void filesAndDirectoriesAreSampledAlike() {
    Survey survey = census(Globs.NONE).lastSurvey();

    long expected = PARTITIONS / INODES_PER_SAMPLE;
    assertThat(survey.files.objects).isCloseTo(expected, withinPercentage(20));
    assertThat(survey.directories.objects).isCloseTo(expected, withinPercentage(20));
  }

  @Test
  void aStrangersFileOrPartitionIsTheirs() {
    tree.user = "bob";
    IntStream.range(0, 100).forEach(i -> tree.write("/table/p" + 97 * i, "g", 1));
    IntStream.range(0, 100).forEach(i -> tree.mkdirs("/table/p" + 89 * i + "-empty"));

    Survey survey = census(Globs.NONE).lastSurvey();

    assertThat(survey.owners.get("bob").objects).isEqualTo(300);
    assertThat(survey.owners.get("bob").smallFiles).isEqualTo(100);
    assertThat(survey.owners.get("alice").objects).isEqualTo(2 + PARTITIONS * 5 / 2);
  }

  @Test
  void aConfiguredPartitionIsFound() {
    Ledger<MemoryTree.Inode> ledger = census(Work.globs("/table/p5001"));

    assertThat(ledger.knownTotals(tree.mkdirs("/table/p5001")).objects()).isEqualTo(3);
  }

  @Test
  void aPartitionThatIsHeavyByItsBlocksIsTracked() {
    for (int i = 0; i < 20; i++) {
      MemoryTree.Inode file = tree.add(tree.mkdirs("/table/large" + i), "f", false);
      IntStream.range(0, 200).forEach(block -> tree.addBlock(file, 1));
      tree.close(file);
    }
    // Here, 200 objects are heavy.
    tree.inodes = 100_000;

    Ledger<MemoryTree.Inode> ledger = census(Globs.NONE);

    for (int i = 0; i < 20; i++) {
      assertThat(ledger.knownTotals(tree.mkdirs("/table/large" + i)).blocks()).isEqualTo(200);
    }
  }

  @Test
  void anAuditRepairsATrackedPartition() {
    Ledger<MemoryTree.Inode> ledger = census(Globs.NONE);
    ledger.totalsOf("/table/p5000", Work.of(100));
    tree.write("/table/p5000", "unseen", 0);

    ledger.startAudit();
    assertThat(ledger.audit(Work.of(Integer.MAX_VALUE))).isTrue();

    assertThat(ledger.knownTotals(tree.mkdirs("/table/p5000")).files()).isEqualTo(2);
  }

  private Ledger<MemoryTree.Inode> census(Globs prefixes) {
    Ledger<MemoryTree.Inode> ledger =
        new Ledger<>(tree, 1000, 1000, new EventBook(10), () -> Work.of(100));
    ledger.begin(prefixes);
    while (ledger.rounds() == 0) {
      ledger.lookAhead(Work.of(5000));
      ledger.count(Work.of(100));
    }
    return ledger;
  }
}
