package io.nnscope.jmx.figures;

import org.immutables.value.Value;

/** How a prefix changed. */
@Value.Immutable
public interface Growth {
  @Figure("The directory")
  String getPath();

  @Figure("When it was first seen in the period, since the epoch")
  long getSinceMillis();

  @Figure("Objects then")
  long getObjectsBefore();

  @Figure("Objects when it was last seen")
  long getObjectsAfter();
}
