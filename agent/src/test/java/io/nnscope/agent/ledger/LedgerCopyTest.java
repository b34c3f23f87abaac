package io.nnscope.agent.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A copy that waits for the lock while a standby applies a batch of edits. */
class LedgerCopyTest {
  private final MemoryTree tree = new MemoryTree();

  @Test
  void itHasThePrefixesThatTheBatchMade() throws Exception {
    Ledger<MemoryTree.Inode> ledger = counted(Work.globs("/t/*"));

    List<String> paths =
        copyAfter(
            ledger,
            () -> {
              tree.mkdirs("/t/a");
              tree.mkdirs("/t/b");
            });

    assertThat(paths).containsExactlyInAnyOrder("/", "/t", "/t/a", "/t/b");
  }

  @Test
  void itHasALightDirectoryThatTheBatchRenamedToAPrefix() throws Exception {
    IntStream.range(0, 5000).forEach(i -> tree.write("/heavier" + i / 50, "f" + i, 1));
    IntStream.range(0, 20).forEach(i -> tree.write("/old", "f" + i, 1));
    Ledger<MemoryTree.Inode> ledger = counted(Work.globs("/new"));

    List<String> paths =
        copyAfter(ledger, () -> tree.rename(tree.mkdirs("/old"), tree.root(), "new"));

    assertThat(paths).contains("/new");
  }

  @Test
  void itHasADirectoryThatTheBatchMadeBusy() throws Exception {
    Ledger<MemoryTree.Inode> ledger = counted(Globs.NONE);

    List<String> paths =
        copyAfter(
            ledger, () -> IntStream.range(0, 50).forEach(i -> tree.write("/leak", "f" + i, 1)));

    assertThat(paths).contains("/leak");
  }

  @Test
  void itLacksAPrefixThatTheBatchMadeAndDeleted() throws Exception {
    Ledger<MemoryTree.Inode> ledger = counted(Work.globs("/*"));

    assertThat(copyAfter(ledger, () -> tree.delete(tree.mkdirs("/gone")))).containsExactly("/");
  }

  @Test
  void itTakesOnlyABoundedPartOfAHugeBatch() throws Exception {
    Ledger<MemoryTree.Inode> ledger = counted(Work.globs("/*"));

    List<String> paths =
        copyAfter(ledger, () -> IntStream.range(0, 5000).forEach(i -> tree.mkdirs("/d" + i)));

    assertThat(paths).hasSize(1 + Newcomers.LIMIT);
  }

  @Test
  void itLeavesWhatCameBeforeItsScanToTheScan() throws Exception {
    Ledger<MemoryTree.Inode> ledger = counted(Work.globs("/*"));
    IntStream.range(0, 5000).forEach(i -> tree.mkdirs("/d" + i));

    assertThat(copyAfter(ledger, () -> {})).hasSizeLessThan(20);
  }

  private Ledger<MemoryTree.Inode> counted(Globs prefixes) {
    Ledger<MemoryTree.Inode> ledger =
        new Ledger<>(tree, 10_000, 1000, new EventBook(10), () -> Work.of(100));
    ledger.begin(prefixes);
    tree.journal = ledger.journal;
    Work.finishCounting(ledger);
    return ledger;
  }

  private List<String> copyAfter(Ledger<MemoryTree.Inode> ledger, Runnable batch)
      throws InterruptedException {
    Slicer afterBatch =
        new Slicer() {
          @Override
          public <T> T slice(Function<Budget, T> work) {
            batch.run();
            return work.apply(Work.of(100));
          }
        };
    return ledger.copy(() -> tree.millis / 1000, 10, Globs.NONE, afterBatch).directories.stream()
        .map(Directory::path)
        .toList();
  }
}
