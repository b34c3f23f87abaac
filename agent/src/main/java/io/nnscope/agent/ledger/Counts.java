package io.nnscope.agent.ledger;

import java.util.Arrays;

/** What a subtree holds, or a change to that. Mutable, so that hooks allocate nothing. */
public final class Counts {
  /** Closed files below each of these lengths; the last class is unbounded. */
  private static final long[] SIZE_BOUNDS = {
    1, 4L << 10, 64L << 10, 1L << 20, 16L << 20, 128L << 20, 1L << 30
  };

  private static final int FILES = 0;
  private static final int DIRECTORIES = 1;
  private static final int BLOCKS = 2;
  private static final int BYTES = 3;
  private static final int SMALL = 4;
  private static final int OPEN = 5;
  private static final int SIZES = 6;
  private static final int LENGTH = SIZES + 8;

  private final long[] values = new long[LENGTH];

  public long files() {
    return values[FILES];
  }

  public long directories() {
    return values[DIRECTORIES];
  }

  public long blocks() {
    return values[BLOCKS];
  }

  public long bytes() {
    return values[BYTES];
  }

  public long smallFiles() {
    return values[SMALL];
  }

  public long emptyFiles() {
    return values[SIZES];
  }

  public long openFiles() {
    return values[OPEN];
  }

  public long inodes() {
    return values[FILES] + values[DIRECTORIES];
  }

  public long objects() {
    return inodes() + values[BLOCKS];
  }

  public long averageBlockBytes() {
    return blocks() > 0 ? bytes() / blocks() : -1;
  }

  public long[] sizeHistogram() {
    return Arrays.copyOfRange(values, SIZES, LENGTH);
  }

  public Counts add(Counts other, int sign) {
    long[] mine = values;
    long[] theirs = other.values;
    if (sign > 0) {
      for (int i = 0; i < LENGTH; i++) {
        mine[i] += theirs[i];
      }
    } else {
      for (int i = 0; i < LENGTH; i++) {
        mine[i] -= theirs[i];
      }
    }
    return this;
  }

  /** Adds the node itself: for a directory, none of its children. Returns the objects added. */
  public <N> int addNode(Tree<N> tree, N node, long smallFileBytes) {
    if (!tree.isFile(node)) {
      values[tree.isDirectory(node) ? DIRECTORIES : FILES]++;
      return 1;
    }
    int blocks = tree.blocks(node);
    long length = tree.length(node);
    values[FILES]++;
    values[OPEN]++;
    addBlocks(blocks, length);
    if (tree.isOpen(node)) {
      // No hook sees the last block grow, so it counts from the close.
      values[BYTES] -= tree.blockLength(node, 0);
    } else {
      close(length, smallFileBytes);
    }
    return 1 + blocks;
  }

  Counts addBlocks(long blocks, long bytes) {
    values[BLOCKS] += blocks;
    values[BYTES] += bytes;
    return this;
  }

  /** Turns one open file into a closed one of this length. */
  Counts close(long length, long smallFileBytes) {
    int size = 0;
    while (size < SIZE_BOUNDS.length && length >= SIZE_BOUNDS[size]) {
      size++;
    }
    values[OPEN]--;
    values[SIZES + size]++;
    if (length < smallFileBytes) {
      values[SMALL]++;
    }
    return this;
  }

  Counts clear() {
    for (int i = 0; i < LENGTH; i++) {
      values[i] = 0;
    }
    return this;
  }

  Counts copy() {
    return new Counts().add(this, 1);
  }

  boolean isZero() {
    for (long value : values) {
      if (value != 0) {
        return false;
      }
    }
    return true;
  }

  @Override
  public String toString() {
    return Arrays.toString(values);
  }
}
