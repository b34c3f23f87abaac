package io.nnscope.testbed;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hdfs.protocol.Block;
import org.apache.hadoop.hdfs.protocol.BlockListAsLongs;
import org.apache.hadoop.hdfs.server.blockmanagement.SequentialBlockIdGenerator;
import org.apache.hadoop.hdfs.server.namenode.ImageWriter;

/**
 * One tree of a synthetic image: partitions of equal, closed files. Their blocks are numbered in
 * order, and no DataNode has them.
 */
public record Image(String path, int directories, int filesEach, int blocksEach, int nameLength) {
  public static final long BLOCK_BYTES = 1 << 20;
  public static final long GENERATION_STAMP = 1000;

  /** One block for each file, and short names. */
  public Image(String path, int directories, int filesEach) {
    this(path, directories, filesEach, 1, 10);
  }

  /** Before the cluster's only NameNode first starts. */
  public static void install(Cluster cluster, Image... trees)
      throws IOException, InterruptedException {
    cluster.format();
    List<String> arguments = new ArrayList<>(List.of(cluster.nameDirectory(0).toUri().toString()));
    Stream.of(trees)
        .forEach(
            tree ->
                arguments.add(
                    "%s:%d:%d:%d:%d"
                        .formatted(
                            tree.path,
                            tree.directories,
                            tree.filesEach,
                            tree.blocksEach,
                            tree.nameLength)));
    long heapMegabytes =
        500
            + Stream.of(trees)
                    .mapToLong(
                        tree ->
                            (long) tree.directories
                                * (tree.filesEach + 1)
                                * (250 + 200L * tree.blocksEach + tree.nameLength)
                                * 2)
                    .sum()
                / 1_500_000;
    cluster.addToClassPath(Checkout.TESTBED_TARGET.resolve("classes"));
    cluster
        .run(
            List.of(
                "-XX:+UseParallelGC", "-Xmx" + heapMegabytes + "m", "-Xms" + heapMegabytes + "m"),
            ImageWriter.class.getName(),
            arguments.toArray(String[]::new))
        .output();
  }

  /** The image's blocks by their position in it, from 0. */
  public static Block block(long index) {
    return new Block(
        SequentialBlockIdGenerator.LAST_RESERVED_BLOCK_ID + 1 + index,
        BLOCK_BYTES,
        GENERATION_STAMP);
  }

  /** A full report of so many of the image's blocks. */
  public static BlockListAsLongs replicas(long first, int count) {
    BlockListAsLongs.Builder report = BlockListAsLongs.builder();
    for (int i = 0; i < count; i++) {
      report.add(new BlockListAsLongs.BlockReportReplica(block(first + i)));
    }
    return report.build();
  }
}
