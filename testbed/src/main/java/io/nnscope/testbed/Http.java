package io.nnscope.testbed;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** Requests to the servers that a test has started. */
public final class Http {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private Http() {}

  public static HttpResponse<String> get(String url) throws IOException, InterruptedException {
    return send("GET", url);
  }

  public static HttpResponse<String> send(String method, String url)
      throws IOException, InterruptedException {
    return send(method, url, "");
  }

  public static HttpResponse<String> send(String method, String url, String body)
      throws IOException, InterruptedException {
    return CLIENT.send(
        HttpRequest.newBuilder(URI.create(url))
            .method(method, HttpRequest.BodyPublishers.ofString(body))
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }

  public static JsonObject json(String url) throws IOException, InterruptedException {
    return JsonParser.parseString(get(url).body()).getAsJsonObject();
  }
}
