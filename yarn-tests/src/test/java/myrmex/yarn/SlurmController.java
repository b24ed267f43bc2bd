package myrmex.yarn;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A real slurmctld on loopback, without any slurmd. It allocates nodes that are configured as
 * {@code State=IDLE}, and since each has {@link #NODE_FIELDS}, it looks up no node's name.
 */
final class SlurmController implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";

  static final String NODE_FIELDS = "State=IDLE NodeAddr=" + LOOPBACK;

  /** What it logs under any configuration: a first start, no PMIx, and no slurmd. */
  private static final Pattern UNRELATED =
      Pattern.compile("(?i)mpi[/:]|state (save )?file|not responding");

  private final Path folder;
  private final Started daemon;

  /** Keeps other programs off the port at which the controller calls its nodes. */
  private final Socket slurmdPort = reservePort();

  /** Starts it in a new folder, with these lines in its slurm.conf. */
  SlurmController(Path folder, List<String> siteLines) throws Exception {
    this.folder = Files.createDirectory(folder);
    int port;
    try (Socket free = reservePort()) {
      port = free.getLocalPort();
    }
    List<String> own =
        List.of(
            "ClusterName=test",
            "SlurmctldHost=localhost(" + LOOPBACK + ")",
            "SlurmctldPort=" + port,
            "SlurmdPort=" + slurmdPort.getLocalPort(),
            "CommunicationParameters=NoCtldInAddrAny,NoInAddrAny",
            "AuthType=auth/none",
            "CredType=cred/none",
            "SlurmUser=" + System.getProperty("user.name"),
            "StateSaveLocation=" + Files.createDirectory(folder.resolve("state")),
            "SlurmctldPidFile=" + folder.resolve("pid"),
            "SlurmdTimeout=0",
            "MailProg=/bin/true",
            "SelectType=select/cons_tres");
    List<String> partition = List.of("PartitionName=all Nodes=ALL Default=YES State=UP");
    Files.write(
        folder.resolve("slurm.conf"),
        Stream.of(own, siteLines, partition).flatMap(List::stream).toList());
    daemon = Started.in(folder, command("slurmctld", "-D", "-c"));
    try {
      daemon.awaitProgress("Running as primary controller");
    } catch (Exception | AssertionError e) {
      close();
      throw e;
    }
  }

  /** Skips the test without Slurm, unless {@code myrmex.require.slurm} is set. */
  static void assumeInstalled() {
    assumeTrue(
        Boolean.getBoolean("myrmex.require.slurm")
            || Stream.of("slurmctld", "salloc").allMatch(name -> find(name).isPresent()),
        "slurmctld or Slurm's client is missing");
  }

  private static Optional<Path> find(String program) {
    return Stream.of((System.getenv("PATH") + ":/usr/sbin").split(File.pathSeparator, -1))
        .map(place -> Path.of(place, program))
        .filter(Files::isExecutable)
        .findFirst();
  }

  private static Socket reservePort() throws IOException {
    Socket socket = new Socket();
    socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    return socket;
  }

  /** Its environment is empty but for this slurm.conf, so it cannot reach a site's own Slurm. */
  private ProcessBuilder command(String program, String... args) {
    Path file = find(program).orElseThrow(() -> new AssertionError(program + " is missing"));
    ProcessBuilder builder = new ProcessBuilder(Command.flatten(file, List.of(args)));
    builder.environment().clear();
    builder.environment().put("SLURM_CONF", folder.resolve("slurm.conf").toString());
    return builder;
  }

  private String run(ProcessBuilder client) throws IOException, InterruptedException {
    return Started.in(Files.createTempDirectory(folder, "client"), client)
        .await()
        .assertSucceeded()
        .out();
  }

  /** The standard output of a client that must succeed. */
  String ask(String program, String... args) throws IOException, InterruptedException {
    return run(command(program, args));
  }

  /** As {@code scontrol < file}. */
  void scontrol(Path file) throws IOException, InterruptedException {
    run(command("scontrol").redirectInput(file.toFile()));
  }

  /** Starts jobs of one whole node, one after another, and returns the node of each. */
  List<String> allocate(int jobs) throws IOException, InterruptedException {
    for (int job = 0; job < jobs; job++) {
      ask("salloc", "--no-shell", "--nodes=1", "--exclusive", "--immediate=120");
    }
    return ask("squeue", "--noheader", "--sort=i", "--format=%N").lines().toList();
  }

  /** The errors that it has logged about its configuration or a request. */
  List<String> errors() throws IOException {
    return Files.readAllLines(folder.resolve("err")).stream()
        .filter(line -> line.contains("error:") || line.contains("fatal:"))
        .filter(line -> !UNRELATED.matcher(line).find())
        .toList();
  }

  @Override
  public void close() throws IOException {
    List<ProcessHandle> helpers = daemon.process().descendants().toList();
    daemon.process().destroyForcibly().onExit().join();
    helpers.forEach(ProcessHandle::destroyForcibly);
    slurmdPort.close();
  }
}
