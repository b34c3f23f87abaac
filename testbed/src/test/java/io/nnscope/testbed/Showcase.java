package io.nnscope.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.hdfs.DistributedFileSystem;

/**
 * A NameNode with the demo's writers, a stall, hostile names and a hidden prefix: something for
 * every surface to show.
 */
final class Showcase implements AutoCloseable {
  static final List<String> HOSTILE =
      List.of(
          "<script>window.hacked=1;",
          "<img src=x onerror=\"hacked=1\">",
          "=cmd()",
          "a\"b\\c",
          "new\nline",
          "\u001b[31mred",
          "a&b+c%20#d");
  static final String SECRET = "secret";

  final Cluster cluster =
      new Cluster()
          .set("nnscope.refresh-interval", "500ms")
          .set("nnscope.long-hold.threshold", "20ms")
          .set("nnscope.plan.idle-age", "1s")
          .set("nnscope.prefixes", "/odd/*,/private/*/*")
          .set("nnscope.hidden-prefixes", "/private/*");
  final NameNodeProcess nameNode;
  final DistributedFileSystem fs;

  Showcase(String... jvmOptions) throws Exception {
    this(cluster -> {}, jvmOptions);
  }

  Showcase(Consumer<Cluster> setUp, String... jvmOptions) throws Exception {
    setUp.accept(cluster);
    Image.install(
        cluster,
        new Image("/warehouse/archive", 40, 200),
        new Image("/user/ana", 20, 200, 4, 10),
        new Image("/private/bob/" + SECRET + "-kept", 5, 200),
        new Image("/private/bob/" + SECRET + "-doomed", 200, 1000));
    nameNode = cluster.startWithAgent(jvmOptions);
    fs = cluster.client(nameNode);
    fs.delete(Hdfs.path("/private/bob/" + SECRET + "-doomed"), true);
    for (int file = 0; file < 40; file++) {
      Hdfs.write(fs, "/private/bob/" + SECRET + "-new/f" + file, 0);
      for (String name : HOSTILE) {
        Hdfs.write(fs, "/odd/" + name + "/f" + file, 0);
      }
    }
    Patience.eventually(
        () ->
            assertThat(nameNode.gc().getStalls())
                .anyMatch(stall -> stall.getSummary().contains("delete of /private/bob (")));
    Totals.assertPublishedBy(nameNode, fs);
  }

  @Override
  public void close() {
    cluster.close();
  }
}
