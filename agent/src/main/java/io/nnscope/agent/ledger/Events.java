package io.nnscope.agent.ledger;

/** What has happened under one path. Never goes down. */
public final class Events {
  public long filesCreated;
  public long directoriesCreated;
  public long blocksAllocated;
  public long filesDeleted;
  public long directoriesDeleted;
  public long blocksDeleted;
  public long objectsMovedIn;
  public long objectsMovedOut;

  void add(Change change, Counts counts) {
    if (change == Change.CREATED) {
      filesCreated += counts.files();
      directoriesCreated += counts.directories();
      blocksAllocated += counts.blocks();
    } else if (change == Change.DELETED) {
      filesDeleted += counts.files();
      directoriesDeleted += counts.directories();
      blocksDeleted += counts.blocks();
    } else if (change == Change.MOVED_IN) {
      objectsMovedIn += counts.objects();
    } else if (change == Change.MOVED_OUT) {
      objectsMovedOut += counts.objects();
    }
  }

  Events copy() {
    Events copy = new Events();
    copy.filesCreated = filesCreated;
    copy.directoriesCreated = directoriesCreated;
    copy.blocksAllocated = blocksAllocated;
    copy.filesDeleted = filesDeleted;
    copy.directoriesDeleted = directoriesDeleted;
    copy.blocksDeleted = blocksDeleted;
    copy.objectsMovedIn = objectsMovedIn;
    copy.objectsMovedOut = objectsMovedOut;
    return copy;
  }
}
