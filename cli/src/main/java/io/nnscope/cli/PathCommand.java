package io.nnscope.cli;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Parameters;

/** A command about one directory. The path and the NameNode may come in either order. */
abstract class PathCommand extends AgentCommand {
  @Parameters(
      arity = "0..2",
      paramLabel = "[PATH] [NAMENODE]",
      hideParamSyntax = true,
      description = {"PATH: an absolute HDFS directory. Default: /.", "NAMENODE: " + Target.HELP})
  List<String> words = new ArrayList<>();

  /** The directory, once the agent has counted and is known to serve it. */
  final String pathOn(Agent agent) {
    String served = agent.countedSnapshot().getAgent().getNameservice();
    String path = Objects.toString(only(true), "/");
    String named = path.startsWith("/") ? "" : path.split("/", -1)[2];
    if (!named.isEmpty()
        && !named.equalsIgnoreCase(served)
        && !named.equalsIgnoreCase(served.replaceFirst(":\\d+$", ""))) {
      throw new Failure(
          Failure.Reason.USAGE,
          "the NameNode that answered serves "
              + served
              + ", which may not be "
              + named
              + "; give a plain path and the URL of the NameNode you mean");
    }
    return path;
  }

  @Override
  final @Nullable String target() {
    return only(false);
  }

  private @Nullable String only(boolean path) {
    List<String> found =
        words.stream()
            .filter(word -> (word.startsWith("/") || word.matches("(?is)hdfs://.*")) == path)
            .collect(toList());
    if (found.size() > 1) {
      throw new Failure(Failure.Reason.USAGE, "give at most one absolute path and one NameNode");
    }
    return found.isEmpty() ? null : found.get(0);
  }
}
