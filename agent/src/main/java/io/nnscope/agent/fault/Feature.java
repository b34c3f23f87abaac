package io.nnscope.agent.fault;

import java.util.Locale;

/** A part of nnscope that can be off while the others work. */
public enum Feature {
  LEDGER,
  BLOCK_REPORTS,
  LOCK,
  STALLS,
  CAPACITY,
  /** The page, the routes and the metrics2 source. */
  SURFACES;

  /** As logs and the Hooks attribute name it. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
