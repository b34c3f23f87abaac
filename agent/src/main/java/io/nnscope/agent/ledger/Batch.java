package io.nnscope.agent.ledger;

/**
 * A run of siblings that the census counts in one go: closed files, and small directories of
 * nothing else, all with one owner key. A first census passes millions of inodes before the JIT
 * optimises it, and until then each call costs more than the reading that it does.
 */
public final class Batch<N> {
  static final int MAX_OBJECTS = 250;

  public final long[] lengths = new long[MAX_OBJECTS];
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

  /**
   * Adds a closed file, and returns where in {@link #lengths} the caller must put its length; -1 if
   * it does not fit, so that a file of many blocks is not summed in vain.
   */
  public int addFile(long owner, int ownBlocks) {
    int inodes = files + directories;
    if (inodes == 0) {
      ownerKey = owner;
    }
    if (owner != ownerKey || inodes >= maxInodes || ownBlocks >= maxObjects - inodes - blocks) {
      return -1;
    }
    blocks += ownBlocks;
    return files++;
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
    // Most children will bring a block too.
    if (!takesDirectories
        || owner != ownerKey
        || children >= maxInodes - inodes
        || 2L * children >= maxObjects - inodes - blocks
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
