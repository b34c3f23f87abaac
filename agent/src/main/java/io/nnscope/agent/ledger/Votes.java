package io.nnscope.agent.ledger;

/** The majority user, client and job among sampled authors, in constant space (Boyer and Moore). */
final class Votes {
  /** A lead no larger than this lets a new writer take over soon. */
  private static final int MAX_LEAD = 16;

  private static final Author NOBODY = new Author("", "", "");

  private final String[] leaders = {"", "", ""};
  private final byte[] leads = new byte[3];

  private boolean voted;

  void add(Author author) {
    voted = true;
    vote(0, author.user);
    vote(1, author.client);
    vote(2, author.job);
  }

  Author majority() {
    return voted ? new Author(leaders[0], leaders[1], leaders[2]) : NOBODY;
  }

  private void vote(int part, String candidate) {
    if (leads[part] == 0) {
      leaders[part] = candidate;
    }
    leads[part] =
        (byte) Math.min(MAX_LEAD, leads[part] + (leaders[part].equals(candidate) ? 1 : -1));
  }
}
