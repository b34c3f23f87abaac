package io.nnscope.testbed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Headless Chromium, driven by the chromedriver on the PATH. */
final class Browser implements AutoCloseable {
  private final Process driver;
  private final String session;

  Browser() throws Exception {
    int port = Ports.free();
    driver =
        new ProcessBuilder("chromedriver", "--port=" + port)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    String base = "http://127.0.0.1:" + port;
    await().ignoreExceptions().until(() -> Http.get(base + "/status").statusCode() == 200);
    List<String> flags =
        new ArrayList<>(
            List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--hide-scrollbars"));
    if (System.getProperty("user.name").equals("root")) {
      flags.add("--no-sandbox");
    }
    Object capabilities =
        Map.of(
            "alwaysMatch",
            Map.of(
                "goog:chromeOptions",
                Map.of("args", flags),
                "goog:loggingPrefs",
                Map.of("browser", "SEVERE")));
    session =
        base
            + "/session/"
            + post(base + "/session", Map.of("capabilities", capabilities))
                .getAsJsonObject()
                .get("sessionId")
                .getAsString();
  }

  void open(String url) throws Exception {
    post(session + "/url", Map.of("url", url));
  }

  String evaluate(String expression) throws Exception {
    return post(
            session + "/execute/sync",
            Map.of("script", "return String(" + expression + ")", "args", List.of()))
        .getAsString();
  }

  String textOf(String selector) throws Exception {
    return evaluate("document.querySelector('" + selector + "').innerText");
  }

  /** By WebDriver's key codes. */
  void press(String key) throws Exception {
    post(
        session + "/actions",
        Map.of(
            "actions",
            List.of(
                Map.of(
                    "type",
                    "key",
                    "id",
                    "keys",
                    "actions",
                    Stream.of("keyDown", "keyUp")
                        .map(type -> Map.of("type", type, "value", key))
                        .toList()))));
  }

  void emulate(String colorScheme, int width, int height) throws Exception {
    post(
        session + "/goog/cdp/execute",
        Map.of(
            "cmd",
            "Emulation.setEmulatedMedia",
            "params",
            Map.of(
                "features",
                List.of(Map.of("name", "prefers-color-scheme", "value", colorScheme)))));
    post(
        session + "/goog/cdp/execute",
        Map.of(
            "cmd",
            "Emulation.setDeviceMetricsOverride",
            "params",
            Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false)));
  }

  JsonArray errors() throws Exception {
    return post(session + "/se/log", Map.of("type", "browser")).getAsJsonArray();
  }

  void screenshot(String name) throws Exception {
    Files.write(
        Checkout.TESTBED_TARGET.resolve(name),
        Base64.getDecoder().decode(Http.json(session + "/screenshot").get("value").getAsString()));
  }

  @Override
  public void close() throws IOException, InterruptedException {
    try {
      Http.send("DELETE", session);
    } finally {
      driver.destroy();
    }
  }

  private static JsonElement post(String url, Object body) throws Exception {
    HttpResponse<String> response = Http.send("POST", url, new Gson().toJson(body));
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return JsonParser.parseString(response.body()).getAsJsonObject().get("value");
  }
}
