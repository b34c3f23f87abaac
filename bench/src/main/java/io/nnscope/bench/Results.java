package io.nnscope.bench;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.google.gson.GsonBuilder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The figures of one run, as JSON and as Markdown tables. */
final class Results {
  private final String machine;
  private final List<Cell> cells = new ArrayList<>();

  /** One figure, by its place in a table. The error is null where there is none. */
  record Cell(
      String table, String row, String column, double value, @Nullable Double error, String unit) {
    String text() {
      return (new Sample(value, error == null ? Double.NaN : error) + " " + unit).strip();
    }
  }

  /** Where a section puts its figures. */
  interface Row {
    void put(String column, Sample figure, String unit);

    default void put(String column, double figure, String unit) {
      put(column, Sample.once(figure), unit);
    }
  }

  Results(String machine) {
    this.machine = machine;
  }

  Row row(String table, String row) {
    return (column, figure, unit) -> {
      Cell cell =
          new Cell(
              table,
              row,
              column,
              figure.mean(),
              Double.isNaN(figure.error()) ? null : figure.error(),
              unit);
      cells.add(cell);
      System.err.println(String.join(" | ", table, row, column, cell.text()));
    };
  }

  String json() {
    return new GsonBuilder()
            .setPrettyPrinting()
            .disableHtmlEscaping()
            .create()
            .toJson(Map.of("machine", machine, "figures", cells))
        + "\n";
  }

  String markdown() {
    StringBuilder text = new StringBuilder(machine + "\n");
    grouped(cells, Cell::table)
        .forEach(
            (title, table) -> {
              Set<String> columns = grouped(table, Cell::column).keySet();
              text.append(
                  "\n### "
                      + title
                      + "\n\n| | "
                      + String.join(" | ", columns)
                      + " |\n|---"
                      + "|---".repeat(columns.size())
                      + "|\n");
              grouped(table, Cell::row)
                  .forEach(
                      (name, row) -> {
                        text.append("| " + name);
                        for (String column : columns) {
                          text.append(
                              " | "
                                  + row.stream()
                                      .filter(cell -> cell.column.equals(column))
                                      .map(Cell::text)
                                      .collect(joining()));
                        }
                        text.append(" |\n");
                      });
            });
    return text.toString();
  }

  private static Map<String, List<Cell>> grouped(List<Cell> cells, Function<Cell, String> key) {
    return cells.stream().collect(groupingBy(key, LinkedHashMap::new, toList()));
  }
}
