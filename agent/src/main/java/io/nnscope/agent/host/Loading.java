package io.nnscope.agent.host;

/** One phase of the NameNode's last start. */
public final class Loading {
  public final long millis;

  /** Inodes or edits. */
  public final long items;

  public Loading(long millis, long items) {
    this.millis = millis;
    this.items = items;
  }
}
