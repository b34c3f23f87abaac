package io.nnscope.testbed;

import static java.util.stream.Collectors.joining;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Random;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.Options.Rename;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.ipc.RemoteException;

/**
 * Seeded creates, renames and deletes among a few names, so that they collide often. HDFS refuses
 * many of them.
 */
final class RandomChanges {
  private static final String[] NAMES = {"a", "b", "c", "é", "z z"};

  private final DistributedFileSystem fs;
  private final String top;
  private final Random random;

  RandomChanges(DistributedFileSystem fs, String top, long seed) {
    this.fs = fs;
    this.top = top;
    this.random = new Random(seed);
  }

  void make(int count) throws IOException {
    for (int i = 0; i < count; i++) {
      try {
        makeOne();
      } catch (RemoteException
          | FileNotFoundException
          | FileAlreadyExistsException
          | ParentNotDirectoryException refused) {
        // Refusals are part of the test: they must book nothing.
      }
    }
  }

  private void makeOne() throws IOException {
    switch (random.nextInt(10)) {
      case 0, 1 -> fs.mkdirs(Hdfs.path(anyPath()));
      case 2, 3, 4, 5 -> Hdfs.write(fs, anyPath() + "/f" + random.nextInt(20), 0);
      case 6, 7 -> fs.rename(Hdfs.path(anyPath()), Hdfs.path(anyPath()));
      case 8 ->
          fs.rename(
              Hdfs.path(anyPath() + "/f" + random.nextInt(20)),
              Hdfs.path(anyPath() + "/f" + random.nextInt(20)),
              Rename.OVERWRITE);
      default -> fs.delete(Hdfs.path(anyPath() + "/" + NAMES[random.nextInt(NAMES.length)]), true);
    }
  }

  private String anyPath() {
    return top
        + random
            .ints(1 + random.nextInt(3), 0, NAMES.length)
            .mapToObj(name -> "/" + NAMES[name])
            .collect(joining());
  }
}
