package io.nnscope.agent.gc;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JvmStartTest {
  private static final long MS = 1_000_000;

  @ParameterizedTest
  @ValueSource(longs = {-60_000, 0, 60_000})
  void pausesFindTheirPlaceAfterTheWallClockWasSet(long clockErrorMillis) {
    JvmStart start = new JvmStart(clockErrorMillis * MS);
    for (long end = 1000; end <= 5000; end += 1000) {
      start.place(end, (end + 2) * MS);
    }
    assertThat(start.place(9000, 9500 * MS)).isBetween(9000 * MS, 9002 * MS);
  }
}
