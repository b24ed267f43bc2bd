package myrmex.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UserTextTest {
  private static final String TEXT = "name\r\ngrößer\r\n";

  private static InputStream saved(String text, String encoding) {
    return new ByteArrayInputStream(text.getBytes(Charset.forName(encoding)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void aByteOrderMarkGivesTheEncodingAndIsDropped(String encoding) throws IOException {
    assertThat(UserText.read(saved("\ufeff" + TEXT, encoding), "a.txt")).isEqualTo(TEXT);
    assertThat(UserText.utf8(saved("\ufeff" + TEXT, encoding)).readAllBytes())
        .isEqualTo(TEXT.getBytes(UTF_8));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a", TEXT})
  void withoutAMarkItIsUtf8(String text) throws IOException {
    assertThat(UserText.read(saved(text, "UTF-8"), "a.txt")).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({"windows-1252, 2", "UTF-16LE, 1"})
  void anotherEncodingIsRefusedWithItsLine(String encoding, int line) {
    assertThatThrownBy(() -> UserText.read(saved(TEXT, encoding), "a.txt"))
        .isInstanceOf(BadInputException.class)
        .hasMessage("a.txt line %d: this is not UTF-8 text; save the file as UTF-8.", line);
  }
}
