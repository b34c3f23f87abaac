package io.nnscope.agent.namespace;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import io.nnscope.agent.ledger.Author;
import io.nnscope.agent.ledger.Directory;
import io.nnscope.agent.ledger.LedgerCopy;
import io.nnscope.agent.ledger.Names;
import io.nnscope.agent.ledger.Series;
import io.nnscope.agent.ranking.Top;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Names the deepest directories that explain the growth. Going down from the root, a child that
 * stands out takes its growth with it, and what is left belongs to the parent. So one runaway table
 * is one row: not its ancestors, and not its thousand partitions.
 */
final class HotSpots {
  private static final int MAX_ROWS = 20;

  /** The share of its parent's growth at which a child stands out. */
  private static final double STANDS_OUT = 0.2;

  /** The same for a partition, which belongs to its table unless it is nearly all of the growth. */
  private static final double PARTITION_STANDS_OUT = 0.8;

  /** A child this fast stands out beside any sibling, unless it is one of a crowd. */
  private static final double FAST_PER_MINUTE = 300;

  private static final int CROWD = 12;

  /** One hot spot, with the growth that deeper ones do not explain. */
  static final class Row {
    final Directory directory;
    final Series growth;
    final Author author;

    Row(Directory directory, Series growth, Author author) {
      this.directory = directory;
      this.growth = growth;
      this.author = author;
    }
  }

  private HotSpots() {}

  /** Fastest first. */
  static List<Row> in(LedgerCopy copy) {
    Map<Directory, Double> pull = pulls(copy);
    Top<Row> rows = new Top<>(MAX_ROWS);
    Deque<Directory> open = new ArrayDeque<>(singletonList(copy.root));
    while (!open.isEmpty()) {
      Directory directory = open.pop();
      List<Directory> apart = standingApart(directory, pull);
      Series rest = directory.growth;
      for (Directory child : apart) {
        rest = rest.minus(child.growth);
      }
      if (rest.isGrowing()) {
        rows.offer(
            new Row(
                directory,
                rest,
                apart.isEmpty() || directory.ownAuthor.user.isEmpty()
                    ? directory.subtreeAuthor
                    : directory.ownAuthor),
            rest.perMinute());
      }
      open.addAll(apart);
    }
    return rows.list();
  }

  /** Each directory's growth, unmasked by whatever shrinks beside it. Idle trees are left out. */
  private static Map<Directory, Double> pulls(LedgerCopy copy) {
    IdentityHashMap<Directory, Double> pull = new IdentityHashMap<>();
    for (int i = copy.directories.size() - 1; i >= 0; i--) {
      Directory directory = copy.directories.get(i);
      if (!directory.growth.isIdle() || pull.containsKey(directory)) {
        double own = Math.max(pull.getOrDefault(directory, 0.0), directory.growth.perMinute());
        pull.put(directory, own);
        if (directory.parent != null) {
          pull.merge(directory.parent, own, Double::sum);
        }
      }
    }
    return pull;
  }

  /**
   * A name without digits was chosen by a person, and so is a subject of its own, not one of a
   * series.
   */
  private static boolean isWord(byte[] name) {
    return Names.text(name).chars().noneMatch(Character::isDigit);
  }

  private static List<Directory> standingApart(Directory parent, Map<Directory, Double> pull) {
    double whole = pull.getOrDefault(parent, 0.0);
    List<Directory> busy = parent.children.stream().filter(pull::containsKey).collect(toList());
    long fast =
        busy.stream().filter(child -> pull.getOrDefault(child, 0.0) >= FAST_PER_MINUTE).count();
    boolean few =
        parent.parent == null
            || busy.stream().filter(child -> pull.getOrDefault(child, 0.0) > 0).count() <= CROWD;
    List<Directory> apart = new ArrayList<>();
    List<Directory> partitions = new ArrayList<>();
    for (Directory child : busy) {
      double own = pull.getOrDefault(child, 0.0);
      // What shrinks is set apart too, or it would hide its parent's growth.
      boolean shrinks = child.growth.perMinute() < 0;
      if (!shrinks && Names.text(child.name).contains("=")) {
        partitions.add(child);
      } else if (shrinks
          || own >= STANDS_OUT * whole
          || (own >= FAST_PER_MINUTE && fast <= CROWD)
          || (few && isWord(child.name))) {
        apart.add(child);
      }
    }
    partitions.stream()
        .filter(child -> pull.getOrDefault(child, 0.0) >= PARTITION_STANDS_OUT * whole)
        .forEach(apart::add);
    return apart;
  }
}
