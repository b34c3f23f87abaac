package io.nnscope.agent.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HeapBudgetTest {
  private static final long GIB = 1L << 30;

  @Test
  void aCollectionFromBeforeTheImageWasLoadedIsNoEvidence() {
    HeapBudget budget = new HeapBudget(64 * GIB, 0.8);
    budget.update(150, 100_000_000, 20 << 20);
    budget.update(150, 100_000_000, 20 << 20);
    assertThat(budget.bytesPerObject).isEqualTo(150);

    budget.update(150, 100_000_000, 17_000_000_000L);
    assertThat(budget.otherBytes).isEqualTo(2_000_000_000L);
  }
}
