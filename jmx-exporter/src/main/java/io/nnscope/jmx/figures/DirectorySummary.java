package io.nnscope.jmx.figures;

import java.util.List;
import org.immutables.value.Value;

/** The counts of one subtree. */
@Value.Immutable
public interface DirectorySummary {
  @Figure("The directory")
  String getPath();

  @Figure("Files, directories and blocks")
  long getObjects();

  @Figure("Files and symlinks")
  long getFiles();

  @Figure("Directories, this one included")
  long getDirectories();

  @Figure("Blocks")
  long getBlocks();

  @Figure("File length before replication")
  long getBytes();

  @Figure("Closed files below the threshold")
  long getSmallFiles();

  @Figure("Closed files of 0 bytes")
  long getEmptyFiles();

  @Figure("Files being written")
  long getOpenFiles();

  @Figure("Bytes per block; -1 with no blocks")
  long getAverageBlockBytes();

  @Figure("As on the Prefix bean")
  List<Long> getFileSizeHistogram();

  @Figure("NameNode heap that these objects cost")
  long getHeapBytes();
}
