package myrmex.etl.text;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import myrmex.core.BadInputException;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonItemsTest {
  private static final String DOCUMENT =
      """
      {"meta": {"jobs": [0]},
       "jobs": [
         {"id": 1, "jobs": ["a\\nb"]},
         [2, 3]
       ],
       "error": "late"}
      """;

  @TempDir Path folder;

  private List<String> items(byte[] bytes, int longest) throws IOException {
    Path path = Files.write(folder.resolve("a.json"), bytes);
    InputFile file = new InputFile(new org.apache.hadoop.fs.Path(path.toUri()), "a.json", 0, 0);
    List<String> items = new ArrayList<>();
    try (Lines lines =
        Lines.ofJson(new Configuration(), file, longest, Set.of("/jobs", "/error"))) {
      while (lines.next()) {
        items.add(lines.line().toString());
      }
    }
    return items;
  }

  @Test
  void eachElementIsALineHoweverTheDocumentsAreSaved() throws IOException {
    List<String> items = List.of("{\"id\":1,\"jobs\":[\"a\\nb\"]}", "[2,3]", "\"late\"");

    assertThat(items(DOCUMENT.getBytes(UTF_8), 99)).isEqualTo(items);
    assertThat(items(("\ufeff" + DOCUMENT.replace("\n", "\r\n")).getBytes(UTF_16LE), 99))
        .isEqualTo(items);
    assertThat(items((DOCUMENT + DOCUMENT).getBytes(UTF_8), 99)).hasSize(6).containsAll(items);
  }

  @Test
  void ofAnOverlongElementOneByteTooManyIsKept() throws IOException {
    assertThat(items(DOCUMENT.getBytes(UTF_8), 6))
        .containsExactly("{\"id\":1", "[2,3]", "\"late\"");
  }

  @Test
  void aCutDocumentIsRefusedWithItsLine() {
    byte[] cut = DOCUMENT.substring(0, DOCUMENT.indexOf("3]")).getBytes(UTF_8);

    assertThatThrownBy(() -> items(cut, 99))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("a.json line 4", "cut off");
  }
}
