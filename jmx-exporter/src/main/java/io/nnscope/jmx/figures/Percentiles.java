package io.nnscope.jmx.figures;

import org.immutables.value.Value;

/** Durations over the last five minutes. */
@Value.Immutable
public interface Percentiles {
  @Figure("Durations in the window")
  long getCount();

  @Figure("Median; -1 with none")
  long getP50Nanos();

  @Figure("99th percentile; -1 with none")
  long getP99Nanos();

  @Figure("99.9th percentile; -1 with none")
  long getP999Nanos();

  @Figure("Longest; -1 with none")
  long getMaxNanos();
}
