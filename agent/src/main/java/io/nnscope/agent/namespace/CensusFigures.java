package io.nnscope.agent.namespace;

/** What the censuses and audits of one NameNode have done. Immutable. */
public final class CensusFigures {
  public final long censusMillis;
  public final long longestSliceNanos;
  public final long audits;
  public final long repairs;

  CensusFigures() {
    this(-1, -1, 0, 0);
  }

  private CensusFigures(long censusMillis, long longestSliceNanos, long audits, long repairs) {
    this.censusMillis = censusMillis;
    this.longestSliceNanos = longestSliceNanos;
    this.audits = audits;
    this.repairs = repairs;
  }

  CensusFigures withCensus(long millis, long longestNanos) {
    return new CensusFigures(millis, longestNanos, audits, repairs);
  }

  CensusFigures plusAudit() {
    return new CensusFigures(censusMillis, longestSliceNanos, audits + 1, repairs);
  }

  CensusFigures plusRepairs(long more) {
    return new CensusFigures(censusMillis, longestSliceNanos, audits, repairs + more);
  }
}
