package myrmex.etl.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.Set;
import myrmex.core.BadInputException;
import org.apache.commons.io.input.CharacterFilterReader;
import org.apache.hadoop.io.Text;

/** Streams chosen parts of JSON documents, each as one line of compact JSON. */
final class JsonItems implements Lines.Splitter {
  private static final JsonFactory JSON = new JsonFactory();

  private final String file;
  private final JsonParser json;
  private final Set<String> pointers;
  private boolean inArray;

  JsonItems(String file, InputStream text, Set<String> pointers) throws IOException {
    this.file = file;
    // Jackson's own decoder would stop at a stray byte, even in a field that nobody reads.
    // Files that were joined have byte-order marks between their documents.
    this.json =
        JSON.createParser(new CharacterFilterReader(new InputStreamReader(text, UTF_8), '\ufeff'));
    this.pointers = pointers;
  }

  @Override
  public int read(Text line, int mostKept) throws IOException {
    try {
      if (!advance()) {
        return 0;
      }
      line.clear();
      try (JsonGenerator copy = JSON.createGenerator(new Start(line, mostKept))) {
        copy.copyCurrentStructure(json);
      }
      return line.getLength() + 1;
    } catch (JsonProcessingException e) {
      throw BadInputException.at(
          file,
          json.currentLocation().getLineNr(),
          "the JSON is cut off or damaged at column %d. Save it again, or leave it out."
              .formatted(json.currentLocation().getColumnNr()));
    }
  }

  /** Moves to the first token of the next item. */
  private boolean advance() throws IOException {
    for (JsonToken token; (token = json.nextToken()) != null; ) {
      if (inArray) {
        inArray = token != JsonToken.END_ARRAY;
        if (inArray) {
          return true;
        }
      } else if (token == JsonToken.FIELD_NAME && isChosen(json.getParsingContext())) {
        inArray = json.nextToken() == JsonToken.START_ARRAY;
        if (!inArray) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean isChosen(JsonStreamContext place) {
    return pointers.contains(place.pathAsPointer().toString());
  }

  @Override
  public void close() throws IOException {
    json.close();
  }

  /** Keeps the first bytes that are written to it. */
  private static final class Start extends OutputStream {
    private final Text kept;
    private final int most;

    Start(Text kept, int most) {
      this.kept = kept;
      this.most = most;
    }

    @Override
    public void write(int b) {
      write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      kept.append(bytes, offset, Math.min(length, most - kept.getLength()));
    }
  }
}
