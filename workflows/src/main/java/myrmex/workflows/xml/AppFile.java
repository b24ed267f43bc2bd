package myrmex.workflows.xml;

import java.io.ByteArrayInputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UnsupportedEncodingException;
import java.net.URL;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import javax.xml.validation.Validator;
import myrmex.core.BadInputException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;

/** One of an application's files, which are all small. */
public record AppFile(Path path, byte[] bytes) {
  private static final int MOST_BYTES = 1 << 20;
  private static final Pattern NAMESPACE =
      Pattern.compile("uri:oozie:(workflow|coordinator):([0-9.]+)");
  private static final Map<String, Schema> SCHEMAS = new ConcurrentHashMap<>();

  /** The application's own file: {@code app} itself if that is no folder. */
  public static AppFile of(Path app, DocumentType type, Configuration conf) throws IOException {
    FileSystem fs = app.getFileSystem(conf);
    boolean folder = fs.exists(app) && fs.getFileStatus(app).isDirectory();
    DocumentType other =
        type == DocumentType.WORKFLOW ? DocumentType.COORDINATOR : DocumentType.WORKFLOW;
    if (folder && !fs.exists(type.fileIn(app)) && fs.exists(other.fileIn(app))) {
      throw new BadInputException(
          "%s holds a %s. A workflow goes with workflow run, and a coordinator with workflow coordinate."
              .formatted(nameOf(fs.makeQualified(app)), other.toString().toLowerCase(Locale.ROOT)));
    }
    return read(folder ? type.fileIn(app) : app, conf);
  }

  public static Optional<AppFile> ifPresent(Path file, Configuration conf) throws IOException {
    return file.getFileSystem(conf).exists(file) ? Optional.of(read(file, conf)) : Optional.empty();
  }

  public static AppFile read(Path file, Configuration conf) throws IOException {
    FileSystem fs = file.getFileSystem(conf);
    Path qualified = fs.makeQualified(file);
    if (!fs.exists(file) || !fs.getFileStatus(file).isFile()) {
      throw new BadInputException("there is no file " + nameOf(qualified) + ".");
    }
    try (InputStream in = fs.open(file)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new BadInputException(
            nameOf(qualified) + " is over 1 MiB, the limit for an application's files.");
      }
      return new AppFile(qualified, bytes);
    }
  }

  /** A path as messages give it. */
  public static String nameOf(Path path) {
    return "file".equals(path.toUri().getScheme()) ? path.toUri().getPath() : path.toString();
  }

  public String name() {
    return nameOf(path);
  }

  /** Its root element, once the file has passed Oozie's schema. */
  public XmlElement xml(DocumentType type) throws IOException {
    ElementReader reader = new ElementReader(type, name());
    try {
      SAXParser parser = SAXParserFactory.newDefaultNSInstance().newSAXParser();
      parser.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
      parser.setProperty("http://xml.org/sax/properties/lexical-handler", reader);
      parser.parse(new ByteArrayInputStream(bytes), reader);
      if (type != DocumentType.CONFIGURATION) {
        Validator validator = schemaOf(reader).newValidator();
        validator.setProperty(XMLConstants.ACCESS_EXTERNAL_SCHEMA, "");
        validator.validate(new StreamSource(new ByteArrayInputStream(bytes)));
      }
      return reader.root();
    } catch (SAXParseException e) {
      String problem =
          String.valueOf(e.getMessage())
              .replaceFirst("^cvc-[^ ]*: ", "")
              .replace('"' + reader.namespace() + "\":", "");
      throw BadInputException.at(name(), Math.max(1, e.getLineNumber()), problem);
    } catch (UnsupportedEncodingException | CharConversionException e) {
      throw new BadInputException(name() + " is not in a known encoding; save it as UTF-8.", e);
    } catch (SAXException | ParserConfigurationException e) {
      throw new IllegalStateException("Java's XML parser cannot be set up", e);
    }
  }

  private static Schema schemaOf(ElementReader reader) throws SAXException {
    Matcher version = NAMESPACE.matcher(reader.namespace());
    URL file =
        version.matches()
            ? AppFile.class.getResource(
                "oozie-%s-%s.xsd".formatted(version.group(1), version.group(2)))
            : null;
    if (file == null) {
      throw reader
          .root()
          .fault(
              "xmlns is %s; the latest that Oozie has are uri:oozie:workflow:1.0 and uri:oozie:coordinator:0.5."
                  .formatted(BadInputException.quote(reader.namespace())));
    }
    Schema schema = SCHEMAS.get(reader.namespace());
    if (schema == null) {
      schema = SchemaFactory.newDefaultInstance().newSchema(file);
      SCHEMAS.put(reader.namespace(), schema);
    }
    return schema;
  }
}
