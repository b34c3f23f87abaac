package io.nnscope.testbed;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Suites from Hadoop's own test jar, each in a JVM with the agent and in one without. */
@Tag("long")
class HadoopSuitesIT {
  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "TestDFSRename",
        "server.namenode.snapshot.TestSnapshotDeletion",
        "server.namenode.TestFileTruncate",
        "server.namenode.TestHDFSConcat",
        "TestLeaseRecovery",
        "server.namenode.snapshot.TestRenameWithSnapshots",
        "TestQuota",
        "server.datanode.TestNNHandlesBlockReportPerStorage",
        "server.namenode.ha.TestHAStateTransitions"
      })
  void giveTheSameResultsAndLeaveTheLedgerExact(String suite) throws Exception {
    FutureTask<List<String>> stock = new FutureTask<>(() -> run(suite, "stock"));
    new Thread(stock).start();
    List<String> watched =
        run(
            suite,
            "watched",
            Cluster.AGENT_FLAG + "=refresh-interval=100ms",
            Jars.agentFlag(RecountAtStop.class, scratch));
    List<String> recounts =
        watched.stream().filter(line -> line.startsWith(RecountAtStop.VERDICT)).toList();
    System.out.println(suite + ": " + results(watched) + ", " + recounts.size() + " recounts");

    assertThat(results(watched))
        .isEqualTo(results(stock.get()))
        .singleElement()
        .asString()
        .startsWith("OK");
    assertThat(recounts).containsOnly(RecountAtStop.EQUAL);
  }

  /** JUnit's summary, and the names of the tests that failed. */
  private static List<String> results(List<String> output) {
    return output.stream()
        .filter(
            line ->
                line.matches(
                    "OK \\(\\d+ tests?\\)|Tests run: .*|\\d+\\) \\w+.*\\(org\\.apache\\..*\\)"))
        .toList();
  }

  private List<String> run(String suite, String name, String... agents) throws Exception {
    String classPath =
        Stream.of(
                Checkout.TESTBED_TARGET.resolve("test-classes/hadoop-suites").toString(),
                Checkout.TESTBED_TARGET.resolve("hadoop-suites/*").toString(),
                Platform.DEFAULT.classPath(),
                Checkout.AGENT_JAR.toString(),
                System.getProperty("java.class.path"))
            .collect(joining(File.pathSeparator));
    List<String> command =
        new ArrayList<>(
            List.of(
                Platform.DEFAULT.tool("java"),
                "-ea",
                "-Xmx2g",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classPath,
                "-Dtest.build.data=" + scratch.resolve(name),
                "-Dhadoop.log.dir=" + scratch.resolve(name + "-logs")));
    Stream.of(
            "lang", "lang.reflect", "io", "net", "util", "util.concurrent", "util.concurrent.locks")
        .forEach(part -> command.add("--add-opens=java.base/java." + part + "=ALL-UNNAMED"));
    command.addAll(List.of(agents));
    command.addAll(List.of("org.junit.runner.JUnitCore", "org.apache.hadoop.hdfs." + suite));
    return Run.of(command, Map.of()).out().lines().toList();
  }
}
