package io.nnscope.bench;

import io.nnscope.testbed.Image;
import io.nnscope.testbed.SimulatedDataNode;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.hdfs.protocol.BlockListAsLongs;
import org.apache.hadoop.hdfs.server.blockmanagement.BlockManager;
import org.apache.hadoop.hdfs.server.blockmanagement.DatanodeStorageInfo;
import org.apache.hadoop.hdfs.server.protocol.BlockReportContext;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One storage's full report, processed as the report thread does it. */
@State(Scope.Thread)
public class FullReportBenchmark {
  private static final int BLOCKS_PER_DIRECTORY = 1000;

  /** A storage's first, a later one with no change, or a later one where 1% came and 1% went. */
  public enum Kind {
    first,
    unchanged,
    differing
  }

  @Param("10000")
  int replicas;

  @Param("unchanged")
  Kind kind;

  private LiveNameNode live;
  private BlockManager blocks;
  private SimulatedDataNode dataNode;
  private BlockListAsLongs[] reports;
  private int sent;

  @Setup
  public void start() throws IOException {
    live =
        new LiveNameNode(
            Map.of(),
            new Image(
                "/data", replicas * 101 / 100 / BLOCKS_PER_DIRECTORY + 1, BLOCKS_PER_DIRECTORY));
    blocks = live.namesystem.getBlockManager();
    dataNode = live.newDataNode();
    reports =
        new BlockListAsLongs[] {
          Image.replicas(0, replicas),
          Image.replicas(kind == Kind.differing ? replicas / 100 : 0, replicas)
        };
    report();
    checkProcessed();
  }

  @Benchmark
  public boolean report() throws IOException {
    live.namesystem.writeLock();
    try {
      sent++;
      return blocks.processReport(
          dataNode.registration,
          dataNode.storage,
          reports[sent & 1],
          new BlockReportContext(1, 0, sent, 0));
    } finally {
      live.namesystem.writeUnlock("processQueue");
    }
  }

  /** Outside the timing, before each first report. */
  @Setup(Level.Invocation)
  public void replaceDataNode() throws IOException {
    if (kind == Kind.first) {
      checkProcessed();
      blocks.getDatanodeManager().removeDatanode(dataNode.registration);
      dataNode = live.newDataNode();
      sent = 0;
    }
  }

  /** Hadoop counts a report only after processing it. */
  @TearDown(Level.Iteration)
  public void checkProcessed() throws IOException {
    DatanodeStorageInfo storage =
        blocks
            .getDatanodeManager()
            .getDatanode(dataNode.registration)
            .getStorageInfo(dataNode.storage.getStorageID());
    LiveNameNode.check(
        storage.getBlockReportCount() == sent && live.replicasOn(dataNode) == replicas,
        "a report was discarded");
  }

  @TearDown
  public void stop() {
    live.close();
  }
}
