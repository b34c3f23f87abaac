package io.nnscope.testbed;

import static io.nnscope.testbed.Hdfs.path;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Options.Rename;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.Trash;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.ClientProtocol;
import org.apache.hadoop.hdfs.protocol.HdfsConstants;
import org.apache.hadoop.hdfs.protocol.LocatedBlock;
import org.apache.hadoop.hdfs.protocol.NSQuotaExceededException;

/**
 * Makes every kind of change that HDFS has, below {@code /t}. Some files are left open on purpose.
 */
final class EveryChange {
  static final List<String> ODD_NAMES =
      List.of(
          "with space",
          "q\"uo'te",
          "a,b",
          "k=v",
          "st*r?",
          "日本語",
          "Ünï",
          "back\\slash",
          "new\nline");
  static final String DEEP = "/t/deep" + "/d".repeat(997);

  private static final int BLOCK = 1024;

  private final DistributedFileSystem fs;

  EveryChange(DistributedFileSystem fs) {
    this.fs = fs;
  }

  void files() throws IOException {
    write("/t/files/three-blocks", 2500);
    write("/t/files/empty", 0);
    write("/t/files/overwritten", 3000);
    write("/t/files/overwritten", 10);
    fs.getClient().createSymlink("/t/files/empty", "/t/links/link", true);
    fs.getClient().createSymlink("/t/files/empty", "/t/links/gone", true);
    fs.getClient().delete("/t/links/gone", false);
    try (OutputStream more = fs.append(path("/t/files/three-blocks"))) {
      Hdfs.fill(more, 2000);
    }
    for (String name : ODD_NAMES) {
      write("/t/" + name + "/file", 5);
    }
    write(DEEP + "/file", 1500);

    for (String name : List.of("target", "one", "two")) {
      write("/t/concat/" + name, 2 * BLOCK);
    }
    fs.concat(path("/t/concat/target"), new Path[] {path("/t/concat/one"), path("/t/concat/two")});
    for (int length : new int[] {0, BLOCK, 1500}) {
      write("/t/truncate/to-" + length, 4000);
      truncate("/t/truncate/to-" + length, length);
    }
  }

  void openFiles() throws IOException {
    leaveOpen("/t/open/two-and-a-half-blocks", 2500);
    leaveOpen("/t/open/no-block", 0);
    leaveOpen("/t/open/deleted", 1500);
    fs.delete(path("/t/open/deleted"), false);
    write("/t/open/reopened", 1500);
    fs.append(path("/t/open/reopened"));
    leaveOpen("/t/open/recovered", 1500);
    fs.recoverLease(path("/t/open/recovered"));
    awaitClosed("/t/open/recovered");

    String file = "/t/open/abandoned";
    leaveOpen(file, 0);
    ClientProtocol nameNode = fs.getClient().getNamenode();
    long id = fs.getClient().getFileInfo(file).getFileId();
    LocatedBlock block =
        nameNode.addBlock(file, fs.getClient().getClientName(), null, null, id, null, null);
    nameNode.abandonBlock(block.getBlock(), id, file, fs.getClient().getClientName());
  }

  void renames() throws IOException {
    for (int i = 0; i < 12; i++) {
      write("/t/from/job/_temporary/0/part-" + i, i * 100L);
    }
    assertThat(fs.rename(path("/t/from/job/_temporary/0"), path("/t/to"))).isTrue();
    fs.rename(path("/t/to/part-3"), path("/t/to/part-11"), Rename.OVERWRITE);
    fs.mkdirs(path("/t/replaced"));
    fs.rename(path("/t/from/job"), path("/t/replaced"), Rename.OVERWRITE);
    assertThat(fs.rename(path("/t/to/part-1"), path("/t/to/part-2"))).isFalse();
    assertThat(fs.rename(path("/t/to"), path("/t/missing/parent"))).isFalse();
    assertThatThrownBy(() -> fs.rename(path("/t/to"), path("/t/files"), Rename.OVERWRITE))
        .hasMessageContaining("not empty");

    fs.mkdirs(path("/t/quota"));
    fs.setQuota(path("/t/quota"), 3, HdfsConstants.QUOTA_DONT_SET);
    assertThatThrownBy(() -> fs.rename(path("/t/to"), path("/t/quota/to"), Rename.NONE))
        .hasMessageContaining("quota");
    assertThatThrownBy(() -> fs.mkdirs(path("/t/quota/a/b/c/d")))
        .isInstanceOf(NSQuotaExceededException.class);

    write("/t/trashed/a/b/file", 2000);
    Configuration withTrash = new Configuration(fs.getConf());
    withTrash.setInt("fs.trash.interval", 60);
    assertThat(new Trash(fs, withTrash).moveToTrash(path("/t/trashed/a"))).isTrue();
    write("/t/deleted/a/b/file", 2000);
    fs.delete(path("/t/deleted"), true);
  }

  void snapshots() throws IOException {
    for (String name :
        List.of("kept/f", "deleted/f", "out/sub/f", "inside/f", "truncated", "overwritten")) {
      write("/t/snap/" + name, 2500);
    }
    leaveOpen("/t/snap/deleted/open", 1500);
    write("/t/outside/in/f", 700);
    fs.allowSnapshot(path("/t/snap"));
    fs.createSnapshot(path("/t/snap"), "first");
    fs.delete(path("/t/snap/deleted"), true);
    fs.rename(path("/t/snap/out"), path("/t/outside/out"));
    write("/t/outside/out/sub/later", 1100);
    fs.rename(path("/t/outside/in"), path("/t/snap/in"));
    fs.rename(path("/t/snap/inside"), path("/t/snap/kept/inside"));
    truncate("/t/snap/truncated", 1200);
    fs.createSnapshot(path("/t/snap"), "second");
    fs.rename(path("/t/snap/kept/inside/f"), path("/t/snap/overwritten"), Rename.OVERWRITE);
    fs.rename(path("/t/outside/out"), path("/t/snap/back"));
    try (OutputStream more = fs.append(path("/t/snap/back/sub/f"))) {
      Hdfs.fill(more, 1000);
    }
    fs.deleteSnapshot(path("/t/snap"), "first");
    fs.delete(path("/t/snap/in"), true);
  }

  /** Needs three DataNodes. */
  void erasureCoding() throws IOException {
    fs.enableErasureCodingPolicy("XOR-2-1-1024k");
    fs.mkdirs(path("/t/striped"));
    fs.setErasureCodingPolicy(path("/t/striped"), "XOR-2-1-1024k");
    for (int bytes : new int[] {100, 5 << 20}) {
      try (OutputStream out =
          fs.create(path("/t/striped/" + bytes), true, 4096, (short) 1, 1 << 20)) {
        Hdfs.fill(out, bytes);
      }
    }
  }

  private void truncate(String file, long length) throws IOException {
    fs.truncate(path(file), length);
    awaitClosed(file);
  }

  private void awaitClosed(String file) {
    Patience.eventually(() -> assertThat(fs.isFileClosed(path(file))).isTrue());
  }

  private void write(String file, long bytes) throws IOException {
    leaveOpen(file, bytes).close();
  }

  private FSDataOutputStream leaveOpen(String file, long bytes) throws IOException {
    FSDataOutputStream out = fs.create(path(file), true, 4096, (short) 1, BLOCK);
    Hdfs.fill(out, bytes);
    out.hflush();
    return out;
  }
}
