package io.nnscope.bench;

import io.nnscope.testbed.SimulatedDataNode;
import java.io.IOException;
import java.util.EnumSet;
import org.apache.hadoop.crypto.CryptoProtocolVersion;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.protocol.ClientProtocol;
import org.apache.hadoop.hdfs.protocol.ExtendedBlock;
import org.apache.hadoop.hdfs.server.protocol.ReceivedDeletedBlockInfo.BlockStatus;
import org.apache.hadoop.io.EnumSetWritable;

/** Makes the calls that a client and a DataNode make for one small file. */
final class FileWriter {
  private static final String CLIENT = "DFSClient_bench";
  private static final EnumSetWritable<CreateFlag> CREATE =
      new EnumSetWritable<>(EnumSet.of(CreateFlag.CREATE));

  private final LiveNameNode live;
  private final ClientProtocol calls;
  private final SimulatedDataNode dataNode;

  FileWriter(LiveNameNode live, ClientProtocol calls) throws IOException {
    this.live = live;
    this.calls = calls;
    this.dataNode = live.newDataNode();
  }

  /** Returns the id of the file, which stays open. */
  long create(String path) throws IOException {
    return calls
        .create(
            path,
            FsPermission.getFileDefault(),
            CLIENT,
            CREATE,
            true,
            (short) 1,
            128 << 20,
            CryptoProtocolVersion.supported(),
            null,
            null)
        .getFileId();
  }

  /** Create, allocate, report and close. */
  void write(String path) throws IOException {
    long id = create(path);
    ExtendedBlock block = calls.addBlock(path, CLIENT, null, null, id, null, null).getBlock();
    block.setNumBytes(1024);
    live.namesystem.processIncrementalBlockReport(
        dataNode.registration, dataNode.change(block.getLocalBlock(), BlockStatus.RECEIVED_BLOCK));
    LiveNameNode.check(calls.complete(path, CLIENT, block, id), "a file did not close");
  }
}
