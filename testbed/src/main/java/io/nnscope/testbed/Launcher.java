package io.nnscope.testbed;

import java.io.IOException;
import java.util.Arrays;

/**
 * Runs a daemon's main class, and halts when the process that started it is gone, even if that was
 * killed.
 */
public final class Launcher {
  private Launcher() {}

  public static void main(String[] arguments) throws ReflectiveOperationException {
    Thread orphanWatch = new Thread(Launcher::haltAtEndOfInput, "orphan watch");
    orphanWatch.setDaemon(true);
    orphanWatch.start();
    if (Boolean.getBoolean("testbed.symlinks")) {
      // Hadoop has no setting for this, but its images and edits may hold symlinks.
      Class.forName("org.apache.hadoop.fs.FileSystem").getMethod("enableSymlinks").invoke(null);
    }
    Class.forName(arguments[0])
        .getMethod("main", String[].class)
        .invoke(null, (Object) Arrays.copyOfRange(arguments, 1, arguments.length));
  }

  private static void haltAtEndOfInput() {
    try {
      while (System.in.read() >= 0) {}
    } catch (IOException closed) {
      // The same as the end of input.
    }
    Runtime.getRuntime().halt(1);
  }
}
