package io.nnscope.jmx.figures;

import org.immutables.value.Value;

/** A limit on one directory. */
@Value.Immutable
public interface Wall {
  @Figure("The directory")
  String getPath();

  @Figure("The limit")
  long getLimit();

  @Figure("What counts against it now")
  long getUsed();

  @Figure("What is left")
  long getHeadroom();

  @Figure("Whether snapshots may keep more than Used shows")
  boolean isLowerBound();

  @Figure("Hours until it is hit at the recent rate; -1 if not growing")
  double getHoursLeft();
}
