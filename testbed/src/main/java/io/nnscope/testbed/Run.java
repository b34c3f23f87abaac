package io.nnscope.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A command that has run to its end. */
public record Run(int exitCode, String out, String err) {
  private static final int PATIENCE_MINUTES = 20;

  public static Run of(String... command) throws IOException, InterruptedException {
    return of(List.of(command), Map.of());
  }

  public static Run of(List<String> command, Map<String, String> environment)
      throws IOException, InterruptedException {
    Path out = Files.createTempFile("nnscope", ".out");
    Path err = Files.createTempFile("nnscope", ".err");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
    builder.environment().putAll(environment);
    Process process = builder.start();
    try {
      if (!process.waitFor(PATIENCE_MINUTES, MINUTES)) {
        throw new IOException("no end to " + command);
      }
      return new Run(
          process.exitValue(),
          new String(Files.readAllBytes(out), UTF_8),
          new String(Files.readAllBytes(err), UTF_8));
    } finally {
      process.destroyForcibly();
      Files.delete(out);
      Files.delete(err);
    }
  }

  /** The output of a command that had to succeed. */
  public String output() throws IOException {
    if (exitCode != 0) {
      throw new IOException("exit code " + exitCode + ":\n" + out + err);
    }
    return out;
  }
}
