package myrmex.workflows.state;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import myrmex.core.BadInputException;

/** The operating system's lock on a file, which ends with its process. */
record LocalLock(Path file, FileChannel channel) implements FolderLock {
  /** A process loses its POSIX lock as soon as it closes any other channel to that file. */
  private static final Set<Path> HELD = new HashSet<>();

  static Optional<FolderLock> acquire(Path given, String taken) throws IOException {
    Path file = Objects.requireNonNull(given.getParent()).toRealPath().resolve(given.getFileName());
    synchronized (HELD) {
      if (HELD.contains(file)) {
        throw new BadInputException(taken);
      }
      try {
        Files.createFile(file);
      } catch (FileAlreadyExistsException e) {
        // It may be left from a killed process; tryLock decides.
      }
      try {
        return lock(file, taken);
      } catch (NoSuchFileException justReleased) {
        return acquire(file, taken);
      }
    }
  }

  private static Optional<FolderLock> lock(Path file, String taken) throws IOException {
    Optional<Object> opened = inodeOf(file);
    FileChannel channel = FileChannel.open(file, WRITE, NOFOLLOW_LINKS);
    boolean locked;
    try {
      locked = channel.tryLock() != null;
    } catch (IOException mountedWithoutLocks) {
      channel.close();
      Files.deleteIfExists(file);
      return Optional.empty();
    }
    try {
      // Its last holder may have deleted the file since it was opened, and another made a new one.
      if (!locked || !opened.equals(inodeOf(file))) {
        throw new BadInputException(taken);
      }
    } catch (IOException | BadInputException e) {
      channel.close();
      throw e;
    }
    HELD.add(file);
    return Optional.of(new LocalLock(file, channel));
  }

  private static Optional<Object> inodeOf(Path file) throws IOException {
    return Optional.ofNullable(
        Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS).fileKey());
  }

  @Override
  public void close() throws IOException {
    synchronized (HELD) {
      if (channel.isOpen()) {
        HELD.remove(file);
        try (channel) {
          Files.deleteIfExists(file);
        }
      }
    }
  }
}
