package io.nnscope.agent.ledger;

import org.jspecify.annotations.Nullable;

/** Enters a change in every tracked directory above it. Builds no path and allocates nothing. */
final class Books<N> {
  private final Tree<N> tree;
  private final Regions<N> regions;

  /** The time of the change being booked, in seconds since the epoch. */
  long second;

  // Where the next change lies: its nearest tracked directory, and that one's child on the way.
  private Region<N> region;
  private byte[] via;

  Books(Regions<N> regions) {
    this.tree = regions.tree;
    this.regions = regions;
    this.region = regions.root;
    this.via = regions.root.name;
  }

  /**
   * Aims at the child of this name. Returns its nearest tracked directory; null if it is detached.
   */
  @Nullable Region<N> aim(N directory, byte[] child) {
    byte[] name = child;
    for (N at = directory; at != null; at = tree.parent(at)) {
      Region<N> found = regions.of(at);
      if (found != null) {
        regions.disturb(found);
        region = found;
        via = name;
        return found;
      }
      name = tree.name(at);
    }
    return null;
  }

  /** Books at the aim. The change is no event for {@code within} and the directories above it. */
  void book(Change change, Counts counts, @Nullable Region<N> within) {
    boolean isEvent = true;
    byte[] child = via;
    for (Region<N> at = region; at != null; child = at.name, at = at.parent) {
      at.stirred = true;
      if (at.totals != null) {
        at.totals.add(counts, change.sign);
      }
      if (at.recount != null && at.recount.hasPassed(child)) {
        at.recount.counts.add(counts, change.sign);
      }
      isEvent &= at != within;
      if (isEvent) {
        note(at, change, counts);
      }
    }
  }

  /**
   * Says that the change just booked at the aim was only part of the truth. The nearest directory
   * with totals is recounted, and passes the difference on to those above it.
   */
  void markUnmeasured(Change change, @Nullable Region<N> within) {
    byte[] child = via;
    for (Region<N> at = region; at != null; child = at.name, at = at.parent) {
      if (at.recount != null && at.recount.hasPassed(child)) {
        at.recount = null;
      }
      if (at.totals != null) {
        at.unmeasured = change;
        at.unmeasuredWithin = within;
        regions.unmeasured.add(at);
        regions.requestCount(at);
        return;
      }
    }
  }

  /**
   * Makes a finished count the region's totals. Returns whether they were wrong for no known
   * reason.
   */
  boolean settle(Region<N> counted, Counts counts) {
    Counts booked = counted.totals;
    Change unmeasured = counted.unmeasured;
    Region<N> within = counted.unmeasuredWithin;
    counted.totals = counts;
    counted.stirred = true;
    counted.recount = null;
    counted.unmeasured = null;
    counted.unmeasuredWithin = null;
    counted.prefixesFound = true;
    regions.waiting.remove(counted);
    regions.unmeasured.remove(counted);
    if (booked == null) {
      return false;
    }
    Counts difference = counts.copy().add(booked, -1);
    if (difference.isZero()) {
      return false;
    }
    if (counted.parent != null) {
      region = counted.parent;
      via = counted.name;
      book(Change.ADJUSTED, difference, null);
    }
    if (unmeasured != null) {
      noteLate(counted, unmeasured, new Counts().add(difference, unmeasured.sign), within);
    }
    return unmeasured == null;
  }

  private void noteLate(Region<N> from, Change change, Counts rest, @Nullable Region<N> within) {
    // Several unmeasured changes in one directory can pull both ways, and events never go down.
    if (rest.files() < 0 || rest.directories() < 0 || rest.blocks() < 0) {
      return;
    }
    for (Region<N> at = from;
        at != null && at != within && (within == null || at != regions.root);
        at = at.parent) {
      note(at, change, rest);
    }
  }

  private void note(Region<N> at, Change change, Counts counts) {
    long objects = counts.objects();
    if (objects != 0 && change != Change.ADJUSTED) {
      at.events.add(change, counts);
      at.activity.record(second, change.sign * objects);
    }
    if (change == Change.CLOSED || change == Change.MOVED_IN) {
      at.activity.recordClosed(counts.files() - counts.openFiles(), counts.smallFiles());
    }
  }
}
