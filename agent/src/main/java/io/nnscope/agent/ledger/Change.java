package io.nnscope.agent.ledger;

/** Why counts change. */
enum Change {
  CREATED(1),
  DELETED(-1),
  MOVED_IN(1),
  MOVED_OUT(-1),
  CLOSED(1),
  REOPENED(-1),
  /** A difference that is no event and no growth. */
  ADJUSTED(1);

  /** Whether the counts that go with the change are added or subtracted. */
  final int sign;

  Change(int sign) {
    this.sign = sign;
  }
}
