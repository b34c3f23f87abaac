package io.nnscope.testbed;

import java.io.IOException;
import java.net.InetSocketAddress;
import org.apache.hadoop.hdfs.protocol.Block;
import org.apache.hadoop.hdfs.protocol.BlockListAsLongs;
import org.apache.hadoop.hdfs.protocol.DatanodeID;
import org.apache.hadoop.hdfs.protocolPB.DatanodeProtocolClientSideTranslatorPB;
import org.apache.hadoop.hdfs.security.token.block.ExportedBlockKeys;
import org.apache.hadoop.hdfs.server.common.HdfsServerConstants;
import org.apache.hadoop.hdfs.server.common.StorageInfo;
import org.apache.hadoop.hdfs.server.datanode.DataNodeLayoutVersion;
import org.apache.hadoop.hdfs.server.protocol.BlockReportContext;
import org.apache.hadoop.hdfs.server.protocol.DatanodeProtocol;
import org.apache.hadoop.hdfs.server.protocol.DatanodeRegistration;
import org.apache.hadoop.hdfs.server.protocol.DatanodeStorage;
import org.apache.hadoop.hdfs.server.protocol.NamespaceInfo;
import org.apache.hadoop.hdfs.server.protocol.ReceivedDeletedBlockInfo;
import org.apache.hadoop.hdfs.server.protocol.StorageBlockReport;
import org.apache.hadoop.hdfs.server.protocol.StorageReceivedDeletedBlocks;
import org.apache.hadoop.util.VersionInfo;

/** A DataNode with one storage and no disk, which speaks the real protocol to a real NameNode. */
public final class SimulatedDataNode {
  private final DatanodeProtocol nameNode;
  private final String blockPool;
  private final DatanodeRegistration registration;
  private final DatanodeStorage storage;
  private long reports;

  /** Registers as {@code dnN}. Several may share one connection. */
  public SimulatedDataNode(DatanodeProtocol nameNode, int number) throws IOException {
    NamespaceInfo namespace = nameNode.versionRequest();
    this.nameNode = nameNode;
    this.blockPool = namespace.getBlockPoolID();
    this.storage = new DatanodeStorage("DS-dn" + number);
    this.registration =
        nameNode.registerDatanode(
            new DatanodeRegistration(
                new DatanodeID("127.0.0.1", "dn" + number, "uuid-" + number, 1 + number, 1, 0, 1),
                new StorageInfo(
                    DataNodeLayoutVersion.getCurrentLayoutVersion(),
                    namespace.getNamespaceID(),
                    namespace.getClusterID(),
                    namespace.getCTime(),
                    HdfsServerConstants.NodeType.DATA_NODE),
                new ExportedBlockKeys(),
                VersionInfo.getVersion()));
    registration.setNamespaceInfo(namespace);
  }

  public static DatanodeProtocolClientSideTranslatorPB connect(
      Cluster cluster, NameNodeProcess nameNode) throws IOException {
    return new DatanodeProtocolClientSideTranslatorPB(
        new InetSocketAddress("127.0.0.1", nameNode.addresses.rpc()), cluster.configuration());
  }

  public void reportFully(BlockListAsLongs replicas) throws IOException {
    reportFully(replicas, 0);
  }

  /**
   * @param lease 0 needs none
   */
  public void reportFully(BlockListAsLongs replicas, long lease) throws IOException {
    nameNode.blockReport(
        registration,
        blockPool,
        new StorageBlockReport[] {new StorageBlockReport(storage, replicas)},
        new BlockReportContext(1, 0, ++reports, lease));
  }

  public void reportReceived(Block block) throws IOException {
    ReceivedDeletedBlockInfo[] received = {
      new ReceivedDeletedBlockInfo(block, ReceivedDeletedBlockInfo.BlockStatus.RECEIVED_BLOCK, null)
    };
    nameNode.blockReceivedAndDeleted(
        registration,
        blockPool,
        new StorageReceivedDeletedBlocks[] {new StorageReceivedDeletedBlocks(storage, received)});
  }
}
