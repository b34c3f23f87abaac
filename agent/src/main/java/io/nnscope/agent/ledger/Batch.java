package io.nnscope.agent.ledger;

/**
 * A run of siblings that the census counts in one go: closed files, and small directories of
 * nothing else, all of one owner. A first census passes millions of inodes before the JIT optimises
 * it, and until then each call costs more than the reading that it does.
 */
public final class Batch<N> {
  static final int MAX_OBJECTS = 250;

  final long[] lengths = new long[MAX_OBJECTS];
  int files;
  int directories;
  int blocks;

  private final Regions<N> regions;
  private int maxInodes;
  private int maxObjects;
  private boolean takesDirectories;
  private boolean mayMeetTracked;
  private long ownerKey;
  private int filesBeforeDirectory;
  private int blocksBeforeDirectory;

  Batch(Regions<N> regions) {
    this.regions = regions;
  }

  /**
   * Empties it, for the children of this level.
   *
   * @param heavy no directory of so many objects may go in, since it is to be tracked
   */
  void begin(Trail<N>.Level level, long inodeLimit, long heavy) {
    files = directories = blocks = 0;
    maxInodes = (int) Math.min(MAX_OBJECTS, inodeLimit);
    maxObjects = (int) Math.min(MAX_OBJECTS, heavy - 1);
    takesDirectories = !level.globs.mayMatchBelow;
    mayMeetTracked = level.region != null;
  }

  /** Returns false, having added nothing, if the closed file does not fit. */
  public boolean addFile(long owner, int ownBlocks, long length) {
    int inodes = files + directories;
    if (inodes == 0) {
      ownerKey = owner;
    }
    if (owner != ownerKey || inodes >= maxInodes || ownBlocks >= maxObjects - inodes - blocks) {
      return false;
    }
    lengths[files++] = length;
    blocks += ownBlocks;
    return true;
  }

  /**
   * Adds a directory without a quota, or returns false. Each of its children must follow, or else
   * {@link #dropDirectory}.
   */
  public boolean addDirectory(N directory, long owner, int children) {
    int inodes = files + directories;
    if (inodes == 0) {
      ownerKey = owner;
    }
    if (!takesDirectories
        || owner != ownerKey
        || children >= maxInodes - inodes
        || children >= maxObjects - inodes - blocks
        || (mayMeetTracked && regions.of(directory) != null)) {
      return false;
    }
    directories++;
    filesBeforeDirectory = files;
    blocksBeforeDirectory = blocks;
    return true;
  }

  /** Takes back the last directory, with the files that followed it. */
  public void dropDirectory() {
    directories--;
    files = filesBeforeDirectory;
    blocks = blocksBeforeDirectory;
  }
}
