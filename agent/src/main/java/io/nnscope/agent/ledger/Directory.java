package io.nnscope.agent.ledger;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A tracked directory as it was at one moment, with those of its children that were copied too. */
public final class Directory {
  public final @Nullable Directory parent;
  public final byte[] name;
  public final List<Directory> children = new ArrayList<>();

  /** Null while it is being counted. */
  public final @Nullable Counts totals;

  public final Events events;
  public final Series growth;
  public final Author subtreeAuthor;
  public final Author ownAuthor;
  public final boolean configured;
  public final int directChildren;

  /** -1 with none. */
  public final long nameQuota;

  public final long hadoopQuotaUsage;

  <N> Directory(
      Tree<N> tree, Region<N> region, @Nullable Directory parent, boolean exact, long now) {
    this.parent = parent;
    this.name = region.name;
    this.totals = exact && region.totals != null ? region.totals.copy() : null;
    this.events = region.events.copy();
    this.growth = region.activity.seriesAt(now);
    this.subtreeAuthor = region.subtreeAuthors.majority();
    this.ownAuthor = region.ownAuthors.majority();
    this.configured = region.globs.matchesHere;
    this.directChildren = tree.children(region.directory).size();
    this.nameQuota = tree.nameQuota(region.directory);
    this.hadoopQuotaUsage = nameQuota < 0 ? 0 : tree.nameQuotaUsage(region.directory);
    if (parent != null) {
      parent.children.add(this);
    }
  }

  /** Built on each call: most copied directories are never named. */
  public String path() {
    Deque<String> names = new ArrayDeque<>();
    for (Directory at = this; at.parent != null; at = at.parent) {
      names.push(Names.text(at.name));
    }
    return Names.join(names);
  }
}
