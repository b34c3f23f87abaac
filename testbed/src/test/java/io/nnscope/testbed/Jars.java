package io.nnscope.testbed;

import java.net.URISyntaxException;
import java.nio.file.Path;

/** Finds libraries, to put them on a daemon's class path. */
final class Jars {
  private Jars() {}

  static Path of(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  /** One that the build has copied, to keep it off the tests' own class path. */
  static Path copied(String artifact) {
    return Checkout.TESTBED_TARGET.resolve("guests/" + artifact + ".jar");
  }
}
