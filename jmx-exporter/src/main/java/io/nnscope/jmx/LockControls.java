package io.nnscope.jmx;

import io.nnscope.jmx.figures.Figure;

/** The part of the Lock bean that does not come from a snapshot. */
public interface LockControls {
  @Figure("The thread that holds the write lock and for how long, read live; empty if none does")
  String getCurrentHolder();

  @Figure("How long the write lock has been held, read live; 0 if it is free")
  long getCurrentHoldNanos();
}
