package io.nnscope.agent.ledger;

/**
 * The weights at which a directory stays tracked. The ledger thread moves them to keep to the cap.
 */
final class Keeping {
  private static final long MIN_HEAVY = 32;

  /** Well below what a hook can walk in its budget. */
  private static final long MAX_UNPRESSED_HEAVY = 2000;

  /** The objects that make a directory heavy. */
  volatile long heavy;

  /**
   * The objects that a configured prefix or a directory with a quota needs; 0 while all of them
   * fit.
   */
  volatile long pinnedFloor;

  Keeping(long inodes) {
    this.heavy = unpressed(inodes);
  }

  /** What counts as heavy while the cap is far. */
  static long unpressed(long inodes) {
    return Math.max(MIN_HEAVY, Math.min(MAX_UNPRESSED_HEAVY, inodes / 500));
  }

  boolean keeps(long objects, boolean pinned) {
    return objects >= heavy || (pinned && objects >= pinnedFloor);
  }
}
