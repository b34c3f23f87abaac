package io.nnscope.agent.remedies;

import java.util.ArrayList;
import java.util.List;

/** The compaction of one table: each of its closed directories by itself, never across them. */
final class Compaction {
  static final int MAX_LISTED = 1000;

  final List<Place> listed = new ArrayList<>();
  long directories;
  long filesBefore;
  long filesAfter;
  long blocksFreed;
  long bytes;
  double storedBytes;
  boolean underSnapshot;

  /** Adds the directory if merging its small files would leave fewer. */
  void consider(Folder folder) {
    long blocksAfter = (folder.small.bytes() + folder.blockSize - 1) / folder.blockSize;
    long after = Math.max(1, blocksAfter);
    if (after >= folder.small.files()) {
      return;
    }
    listed.add(0, folder.place);
    directories++;
    filesBefore += folder.small.files();
    filesAfter += after;
    blocksFreed += folder.small.blocks() - blocksAfter;
    bytes += folder.small.bytes();
    storedBytes += folder.smallStoredBytes;
    underSnapshot |= folder.underSnapshot;
  }

  void absorb(Compaction partition) {
    partition.listed.stream().limit(Math.max(0, MAX_LISTED - listed.size())).forEach(listed::add);
    partition.listed.clear();
    directories += partition.directories;
    filesBefore += partition.filesBefore;
    filesAfter += partition.filesAfter;
    blocksFreed += partition.blocksFreed;
    bytes += partition.bytes;
    storedBytes += partition.storedBytes;
    underSnapshot |= partition.underSnapshot;
  }

  long objectsFreed() {
    return filesBefore - filesAfter + blocksFreed;
  }
}
