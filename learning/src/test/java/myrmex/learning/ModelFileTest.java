package myrmex.learning;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import myrmex.core.FormatVersion;
import org.junit.jupiter.api.Test;

class ModelFileTest {
  record Model(String name, List<Double> someWeights) {}

  private static final ModelFile<Model> FILE =
      new ModelFile<>(Model.class, FormatVersion.CLUSTERS, "fit");
  private static final Model MODEL = new Model("größe", List.of(0.125, 2.0, -3e-9));

  private static String text() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    FILE.write(MODEL, out);
    return out.toString(UTF_8);
  }

  private static Model read(String text) throws IOException {
    return FILE.read(new ByteArrayInputStream(text.getBytes(UTF_8)), "m.json");
  }

  @Test
  void aModelSurvivesAnEditorsLayout() throws IOException {
    assertThat(read(text())).isEqualTo(MODEL);
    assertThat(read("\ufeff" + text().replace(",", ",\r\n  ").replace("2.0", "2")))
        .isEqualTo(MODEL);
  }

  @Test
  void everyCutAndAChangedValueAreDamage() throws IOException {
    String text = text();
    List<String> damaged =
        new ArrayList<>(
            List.of(
                text.replace("0.125", "0.126"),
                text.replace("größe", "große"),
                text + "x",
                "[]",
                "\0\0\0\7\7\7\7\7"));
    IntStream.range(0, text.length()).forEach(length -> damaged.add(text.substring(0, length)));

    assertThat(damaged)
        .allSatisfy(
            file ->
                assertThatThrownBy(() -> read(file))
                    .isInstanceOf(BadInputException.class)
                    .hasMessage("m.json is damaged. Copy it again, or run fit again."));
  }

  @Test
  void aNewerFileIsRefusedByItsVersionWhateverItHolds() {
    assertThatThrownBy(() -> read("{\"format_version\": 99, \"other\": 1}"))
        .hasMessageContainingAll("m.json has format version 99", "newer release");
  }
}
