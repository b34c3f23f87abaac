package io.nnscope.agent.ledger;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * The part of the ledger that a snapshot needs, all of it from one moment. Never changed once made.
 */
public final class LedgerCopy {
  public final Directory root;

  /** Parents before children. */
  public final List<Directory> directories = new ArrayList<>();

  public final long inodesWithSnapshots;
  public final boolean anySnapshots;
  public final int tracked;
  public final boolean capHit;

  /** False while the census is looking for newly configured prefixes. */
  public final boolean prefixesFound;

  <N> LedgerCopy(Regions<N> regions, Set<Region<N>> chosen, boolean capHit, long now) {
    Tree<N> tree = regions.tree;
    Set<Region<N>> inexact = new HashSet<>();
    for (Region<N> region : regions.unmeasured) {
      Region<N> at = region;
      while (at != null && inexact.add(at)) {
        at = at.parent;
      }
    }
    this.root = new Directory(tree, regions.root, null, !inexact.contains(regions.root), now);
    this.inodesWithSnapshots = tree.inodes();
    this.anySnapshots = tree.anySnapshots();
    this.tracked = regions.size();
    this.capHit = capHit;
    this.prefixesFound = regions.root.prefixesFound;

    IdentityHashMap<Region<N>, Directory> copies = new IdentityHashMap<>(2 * chosen.size());
    copies.put(regions.root, root);
    directories.add(root);
    Deque<Region<N>> chain = new ArrayDeque<>();
    for (Region<N> region : chosen) {
      Region<N> at = region;
      for (chain.clear(); at != null && !copies.containsKey(at); at = at.parent) {
        chain.push(at);
      }
      // With no ancestor left, it was deleted or folded after the scan.
      for (Directory copy = copies.get(at); copy != null && !chain.isEmpty(); ) {
        Region<N> next = chain.pop();
        copy = new Directory(tree, next, copy, !inexact.contains(next), now);
        copies.put(next, copy);
        directories.add(copy);
      }
    }
  }

  /** Removes what lies below hidden prefixes, so that nothing later can name it. Needs no lock. */
  void conceal(Globs hidden) {
    IdentityHashMap<Directory, Globs> positions = new IdentityHashMap<>();
    positions.put(root, hidden);
    for (Directory directory : directories) {
      Globs globs = positions.get(directory);
      if (globs != null && globs.matchesHere) {
        directory.children.clear();
      }
      if (globs != null) {
        for (Directory child : directory.children) {
          positions.put(child, globs.below(child.name));
        }
      }
    }
    directories.retainAll(positions.keySet());
  }
}
