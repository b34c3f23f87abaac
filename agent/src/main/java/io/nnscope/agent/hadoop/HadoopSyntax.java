package io.nnscope.agent.hadoop;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.nnscope.agent.settings.Syntax;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.GlobPattern;
import org.apache.hadoop.util.StringUtils;

/** Sizes, durations and globs, as the rest of hdfs-site.xml has them. */
public final class HadoopSyntax implements Syntax {
  @Override
  public long bytes(String text) {
    return StringUtils.TraditionalBinaryPrefix.string2long(text.isEmpty() ? "?" : text);
  }

  @Override
  public long millis(String text) {
    Configuration scratch = new Configuration(false);
    scratch.set("value", text);
    return scratch.getTimeDuration("value", -1, MILLISECONDS);
  }

  @Override
  public Predicate<String> glob(String text) {
    return new GlobPattern(text)::matches;
  }
}
