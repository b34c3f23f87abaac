package io.nnscope.bench;

import io.nnscope.testbed.Cluster;
import io.nnscope.testbed.Image;
import io.nnscope.testbed.NameNodeProcess;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.SafeModeAction;
import org.apache.hadoop.hdfs.DistributedFileSystem;

/** A large namespace: one table of equal partitions, with one block for each file. */
record Shape(int directories, int filesEach) {
  static final String TABLE = "/warehouse/table";
  static final String FIRST_PARTITION = TABLE + "/a=00000/b=00";

  static List<Shape> all(Session session) {
    return session.quick()
        ? List.of(new Shape(20_000, 10))
        : List.of(
            new Shape(10_000, 100),
            new Shape(1, 1_000_000),
            new Shape(1_000_000, 1),
            new Shape(100_000, 100));
  }

  String name() {
    return "%,d × %,d files".formatted(directories, filesEach);
  }

  boolean isHuge() {
    return directories * (long) filesEach > 1_000_000;
  }

  Cluster newCluster() throws IOException, InterruptedException {
    Cluster cluster = new Cluster().awaitingReports();
    Image.install(cluster, new Image(TABLE, directories, filesEach));
    return cluster;
  }

  /** Idle, without nnscope, and in safe mode. */
  NameNodeProcess start(Cluster cluster) throws IOException, InterruptedException {
    String heap = isHuge() ? "8g" : "2g";
    NameNodeProcess nameNode = cluster.startNameNode(0, "-Xms" + heap, "-Xmx" + heap);
    // Hadoop does that on every core and under the write lock, after it has begun to serve.
    nameNode.awaitThat(
        "Hadoop has counted its quotas",
        () -> !nameNode.logLinesWith("Quota initialization completed").isEmpty());
    return nameNode;
  }

  static DistributedFileSystem openForWriting(Cluster cluster, NameNodeProcess nameNode)
      throws IOException, InterruptedException {
    DistributedFileSystem fs = cluster.client(nameNode);
    fs.setSafeMode(SafeModeAction.LEAVE);
    nameNode.awaitThat(
        "Hadoop has queued the missing blocks",
        () -> !nameNode.logLinesWith("Replication Queue initialization scan").isEmpty());
    return fs;
  }
}
