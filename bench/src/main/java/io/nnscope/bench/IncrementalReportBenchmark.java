package io.nnscope.bench;

import io.nnscope.testbed.Image;
import io.nnscope.testbed.SimulatedDataNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hdfs.server.protocol.ReceivedDeletedBlockInfo.BlockStatus;
import org.apache.hadoop.hdfs.server.protocol.StorageReceivedDeletedBlocks;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * A batch of reports of one replica each in one hold, as the report thread takes them. One batch
 * adds the replicas, the next removes them.
 */
@State(Scope.Thread)
public class IncrementalReportBenchmark {
  private static final int BATCH = 100;

  private LiveNameNode live;
  private SimulatedDataNode dataNode;
  private List<List<StorageReceivedDeletedBlocks>> batches;
  private int sent;

  @Setup
  public void start() throws IOException {
    live = new LiveNameNode(Map.of(), new Image("/data", 1, BATCH));
    dataNode = live.newDataNode();
    batches =
        Stream.of(BlockStatus.RECEIVED_BLOCK, BlockStatus.DELETED_BLOCK)
            .map(
                status ->
                    IntStream.range(0, BATCH)
                        .mapToObj(i -> dataNode.change(Image.block(i), status))
                        .toList())
            .toList();
    for (int expected : new int[] {BATCH, 0}) {
      batch();
      LiveNameNode.check(live.replicasOn(dataNode) == expected, "a report was discarded");
    }
  }

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public void batch() throws IOException {
    live.namesystem.writeLock();
    for (StorageReceivedDeletedBlocks report : batches.get(sent++ & 1)) {
      live.namesystem.processIncrementalBlockReport(dataNode.registration, report);
    }
    live.namesystem.writeUnlock("processQueue");
  }

  @TearDown
  public void stop() {
    live.close();
  }
}
