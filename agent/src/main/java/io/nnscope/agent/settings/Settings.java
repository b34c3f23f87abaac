package io.nnscope.agent.settings;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The settings of one NameNode. A bad value gives its default and a line in {@link #problems}. */
public final class Settings {
  /** A comma starts a new argument only before a key, since lists have commas too. */
  private static final Pattern NEXT_ARGUMENT = Pattern.compile("[,;](?=\\s*[A-Za-z][\\w.-]*\\s*=)");

  private static final long YEAR_MILLIS = DAYS.toMillis(365);

  public final List<String> problems = new ArrayList<>();
  public final Syntax syntax;
  public final PathList prefixes;
  public final PathList hiddenPrefixes;
  public final boolean hideUsers;
  public final long smallFileBytes;
  public final long refreshMillis;
  public final long longHoldNanos;
  public final int maxTracked;
  public final int maxPublished;
  public final long auditMillis;
  public final double safeOccupancy;
  public final String historyDirectory;
  public final long idleMillis;
  public final long coldMillis;

  private final Map<Key, String> values = new EnumMap<>(Key.class);

  /**
   * @param configured the {@code nnscope.*} entries of Hadoop's configuration
   * @param agentArguments {@code key=value} pairs that override them
   */
  public Settings(Map<String, String> configured, String agentArguments, Syntax syntax) {
    this.syntax = syntax;
    new TreeMap<>(configured).forEach(this::put);
    for (String argument : NEXT_ARGUMENT.split(agentArguments, -1)) {
      String[] pair = argument.replaceFirst("[,;\\s]+$", "").split("=", 2);
      if (pair.length == 2) {
        put(pair[0], pair[1]);
      } else if (!pair[0].isEmpty()) {
        problems.add("agent argument \"" + pair[0] + "\" is not key=value, and is ignored");
      }
    }
    prefixes = paths(Key.PREFIXES);
    hiddenPrefixes = paths(Key.HIDDEN_PREFIXES);
    // Whoever typed anything else meant to hide them.
    hideUsers = !text(Key.HIDE_USERS).matches("(?i)false|no|off|0");
    if (hideUsers && !text(Key.HIDE_USERS).matches("(?i)true|yes|on|1")) {
      problems.add(
          Key.HIDE_USERS.fullName
              + ": \""
              + text(Key.HIDE_USERS)
              + "\" is not true or false; hiding them, to be safe");
    }
    smallFileBytes =
        read(
            Key.SMALL_FILE_THRESHOLD,
            "a size such as 10m",
            text -> syntax.bytes(text.replaceFirst("(i?b|bytes?)$", "")),
            ".+",
            bytes -> bytes > 0);
    refreshMillis = millis(Key.REFRESH_INTERVAL, 100, HOURS.toMillis(1), "from 100ms to 1h");
    longHoldNanos =
        MILLISECONDS.toNanos(
            millis(Key.LONG_HOLD_THRESHOLD, 1, HOURS.toMillis(1), "from 1ms to 1h"));
    maxTracked = count(Key.MAX_TRACKED_DIRECTORIES, 1_000_000);
    maxPublished = count(Key.MAX_PUBLISHED_PREFIXES, 2000);
    auditMillis = millis(Key.AUDIT_INTERVAL, 1000, YEAR_MILLIS, "from 1s to 365d");
    safeOccupancy =
        read(
            Key.SAFE_OCCUPANCY,
            "a share such as 0.8 or 80%",
            text -> Double.parseDouble(text.replaceFirst("%$", "e-2")),
            ".+",
            share -> share > 0 && share <= 1);
    historyDirectory = text(Key.HISTORY_DIR);
    idleMillis = millis(Key.IDLE_AGE, 1000, 10 * YEAR_MILLIS, "from 1s to 3650d");
    coldMillis = millis(Key.COLD_AGE, 1000, 10 * YEAR_MILLIS, "from 1s to 3650d");
  }

  /** The keys that differ from the running ones, and that only a restart applies. */
  public List<String> needingRestart(Settings running) {
    return Stream.of(Key.values())
        .filter(key -> key != Key.PREFIXES && !text(key).equals(running.text(key)))
        .map(key -> key.fullName)
        .collect(toList());
  }

  /** The text, or nothing where it could name a user and users are hidden. */
  public String ifUsersShown(String text) {
    return hideUsers ? "" : text;
  }

  private void put(String typedName, String value) {
    String lower = typedName.trim().toLowerCase(Locale.ROOT);
    String name = lower.startsWith(Key.PREFIX) ? lower : Key.PREFIX + lower;
    Key nearest = Key.nearest(name);
    if (nearest.fullName.equals(name)) {
      values.put(nearest, value.trim());
    } else {
      problems.add(
          "unknown key "
              + typedName.trim()
              + " is ignored; did you mean "
              + nearest.fullName
              + "?");
    }
  }

  private String text(Key key) {
    String value = values.getOrDefault(key, "");
    return value.isEmpty() ? key.defaultValue : value;
  }

  private PathList paths(Key key) {
    PathList list = new PathList(text(key), syntax);
    list.problems.forEach(problem -> problems.add(key.fullName + ": " + problem));
    return list;
  }

  private int count(Key key, int max) {
    return read(
        key,
        "a whole number from 1 to " + max,
        text -> Integer.valueOf(text.replaceAll("[,_]", "")),
        "\\d+([,_]\\d{3})*",
        count -> count >= 1 && count <= max);
  }

  /** A bare number is refused: it could be seconds or milliseconds. */
  private long millis(Key key, long min, long max, String range) {
    return read(
        key,
        "a duration with its unit, " + range,
        text ->
            syntax.millis(
                text.replaceFirst("milli.*|msecs?", "ms")
                    .replaceFirst("(?<=\\d[smhd])(ec|in|ou|r|ay).*", "")),
        "\\d+[a-z]+",
        millis -> millis >= min && millis <= max);
  }

  private <T> T read(
      Key key, String expected, Function<String, T> parser, String form, Predicate<T> allowed) {
    String compact = text(key).replaceAll("\\s", "").toLowerCase(Locale.ROOT);
    try {
      T value = parser.apply(compact);
      if (compact.matches(form) && allowed.test(value)) {
        return value;
      }
    } catch (IllegalArgumentException unreadable) {
      // Reported below, like a value out of range.
    }
    problems.add(
        key.fullName
            + ": \""
            + text(key)
            + "\" is not "
            + expected
            + "; using the default, "
            + key.defaultValue);
    return parser.apply(key.defaultValue);
  }
}
