package io.nnscope.jmx;

import io.nnscope.jmx.figures.Figure;

/** The part of the Agent bean that does not come from a snapshot. */
public interface AgentControls {
  @Figure("Writable: false makes the hooks idle and frees the ledger, true starts a new census")
  boolean isEnabled();

  void setEnabled(boolean enabled);

  @Figure("Age of the published figures, computed when read, so it rises if nnscope stops")
  long getSnapshotAgeMillis();

  @Figure("Every bean's figures from one snapshot, as JSON")
  String snapshotJson();
}
