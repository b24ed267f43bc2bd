package myrmex.jobs.workflow;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import myrmex.jobs.Outcome;
import org.apache.commons.io.FileUtils;

/**
 * A copy of the shipped applications whose commands run in this process. Loading Hadoop and ND4J
 * afresh takes seconds for each action, so its process only relays the command line here.
 */
final class WarmApps implements AutoCloseable {
  static final Path SHIPPED = Path.of("../workflows/apps");

  private final Path folder;
  private final ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);

  /** Copies them into a folder, with each key of {@code edits} replaced by its value. */
  WarmApps(Path folder, Map<String, String> edits) throws IOException {
    this.folder = folder;
    Path socket = folder.resolve("socket");
    server.bind(UnixDomainSocketAddress.of(socket));
    String relay =
        "<main-class>%s</main-class><java-opts>-XX:TieredStopAtLevel=1</java-opts><arg>%s</arg>"
            .formatted(Relay.class.getName(), socket);
    FileUtils.copyDirectory(SHIPPED.toFile(), folder.toFile());
    for (File file : FileUtils.listFiles(folder.toFile(), new String[] {"xml"}, true)) {
      String xml =
          Files.readString(file.toPath())
              .replace("<main-class>myrmex.jobs.Myrmex</main-class>", relay);
      for (Map.Entry<String, String> edit : edits.entrySet()) {
        xml = xml.replace(edit.getKey(), edit.getValue());
      }
      Files.writeString(file.toPath(), xml);
    }
    new Thread(this::serve, "warm apps").start();
  }

  Path resolve(String app) {
    return folder.resolve(app);
  }

  private void serve() {
    while (server.isOpen()) {
      try (SocketChannel action = server.accept()) {
        String line = new DataInputStream(Channels.newInputStream(action)).readUTF();
        Outcome outcome = Outcome.myrmex((Object[]) line.split("\n", -1));
        DataOutputStream reply = new DataOutputStream(Channels.newOutputStream(action));
        reply.writeInt(outcome.exitCode());
        reply.writeUTF(outcome.out() + outcome.err());
      } catch (IOException closed) {
        // An action that gets no reply fails.
      }
    }
  }

  @Override
  public void close() throws IOException {
    server.close();
  }

  /** The main class of every action. */
  public static final class Relay {
    private Relay() {}

    /** The arguments are the socket, and then the command line. */
    public static void main(String[] args) throws IOException {
      try (SocketChannel test = SocketChannel.open(UnixDomainSocketAddress.of(args[0]))) {
        new DataOutputStream(Channels.newOutputStream(test))
            .writeUTF(String.join("\n", List.of(args).subList(1, args.length)));
        DataInputStream reply = new DataInputStream(Channels.newInputStream(test));
        int exitCode = reply.readInt();
        System.out.print(reply.readUTF());
        System.exit(exitCode);
      }
    }
  }
}
