package io.nnscope.agent.ledger;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A tracked directory. Its ancestors are always tracked too. */
final class Region<N> {
  final N directory;
  final long id;
  final Activity activity = new Activity();
  final Votes subtreeAuthors = new Votes();

  /** Authors of the objects that no deeper tracked directory holds. */
  final Votes ownAuthors = new Votes();

  byte[] name;
  Events events = new Events();

  /** The whole subtree; null until first counted. */
  @Nullable Counts totals;

  @Nullable Recount recount;

  /** A change that was too big to measure in its hook: the totals are off until a recount ends. */
  @Nullable Change unmeasured;

  /** Where that change stops being an event: for a rename, the directory that holds both ends. */
  @Nullable Region<N> unmeasuredWithin;

  /** The last round of the census that counted it. */
  int round;

  Globs globs = Globs.NONE;

  /** Whether every configured prefix below is known to be tracked. */
  boolean prefixesFound = true;

  long sampledSecond;
  boolean dropped;

  /** Whether the next scan must weigh it: it has changed, is busy, or was published last time. */
  boolean stirred;

  @Nullable Region<N> parent;
  @Nullable Region<N> firstChild;
  @Nullable Region<N> nextSibling;
  @Nullable Region<N> previousSibling;
  @Nullable Region<N> nextInBucket;

  final Rank rank = new Rank();

  Region(N directory, long id, byte[] name) {
    this.directory = directory;
    this.id = id;
    this.name = name;
  }

  void linkBelow(Region<N> newParent) {
    parent = newParent;
    nextSibling = newParent.firstChild;
    if (nextSibling != null) {
      nextSibling.previousSibling = this;
    }
    newParent.firstChild = this;
  }

  void unlink() {
    if (previousSibling != null) {
      previousSibling.nextSibling = nextSibling;
    } else if (parent != null) {
      parent.firstChild = nextSibling;
    }
    if (nextSibling != null) {
      nextSibling.previousSibling = previousSibling;
    }
    parent = nextSibling = previousSibling = null;
  }

  /** The next region of a pre-order walk below {@code top}; null at its end. */
  @Nullable Region<N> nextWithin(Region<N> top) {
    if (firstChild != null) {
      return firstChild;
    }
    Region<N> at = this;
    while (at != top && at.nextSibling == null) {
      at = requireNonNull(at.parent);
    }
    return at == top ? null : at.nextSibling;
  }
}
