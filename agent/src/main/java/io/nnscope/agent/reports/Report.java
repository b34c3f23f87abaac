package io.nnscope.agent.reports;

/** The report being processed. Filled in by the hooks; reused, and guarded by the write lock. */
public final class Report {
  public Reporter node = new Reporter("", 0);
  public String storage = "";
  public long replicas;
  public boolean first;
  public long start;

  /** -1 if it did not come through the queue. */
  public long queueNanos;
}
