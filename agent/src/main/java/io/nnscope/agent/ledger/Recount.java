package io.nnscope.agent.ledger;

import org.jspecify.annotations.Nullable;

/**
 * A count in progress of one tracked directory: itself and the subtrees of its children up to the
 * cursor. Changes behind the cursor are booked to it; the census will find the rest.
 */
final class Recount {
  final Counts counts = new Counts();

  /** The last child counted, by name, since indexes shift. Null before the first. */
  byte @Nullable [] cursor;

  /** The round whose survey gets what it visits; 0 for none. */
  final int round;

  Recount(int round) {
    this.round = round;
  }

  boolean hasPassed(byte[] child) {
    return cursor != null && Names.compare(child, cursor) <= 0;
  }
}
