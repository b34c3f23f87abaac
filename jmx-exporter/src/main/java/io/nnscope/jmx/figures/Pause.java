package io.nnscope.jmx.figures;

import org.immutables.value.Value;

/** One stop-the-world pause. */
@Value.Immutable
public interface Pause {
  @Figure("Start, since the epoch")
  long getStartMillis();

  @Figure("Length")
  long getDurationNanos();

  @Figure("Collector and phase, such as G1 young")
  String getKind();

  @Figure("The JVM's reason")
  String getCause();
}
