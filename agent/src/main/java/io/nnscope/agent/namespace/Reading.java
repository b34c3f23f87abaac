package io.nnscope.agent.namespace;

import io.nnscope.agent.ledger.LedgerCopy;
import io.nnscope.agent.ledger.Survey;
import org.jspecify.annotations.Nullable;

/** The latest copy of the ledger, with when it was made. */
public final class Reading {
  public final LedgerCopy copy;
  public final @Nullable Survey survey;
  public final HeapModel heap;
  public final long madeNanos = System.nanoTime();

  /** The time up to which the NameNode knew the namespace. */
  public final long viewMillis;

  public Reading(LedgerCopy copy, @Nullable Survey survey, long viewMillis) {
    this.copy = copy;
    this.survey = survey;
    this.heap = new HeapModel(survey);
    this.viewMillis = viewMillis;
  }
}
