package io.nnscope.agent.ledger;

/**
 * What a tracked directory weighed at the last scan. Only the ledger thread uses it, without the
 * lock: it chooses what to keep and to publish, and is never published itself.
 */
final class Rank {
  long objects;
  long smallFiles;
  long busyness;
  long largestChildObjects;
  long largestChildSmallFiles;
  long largestChildBusyness;
  boolean configured;
  boolean chosen;
  int children;
  double quotaShare;
}
