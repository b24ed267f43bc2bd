package myrmex.yarn;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** The JDK and some jars, in which references are looked up as the JVM's linker would. */
final class ClassPath implements AutoCloseable {
  /** A use of a class, or of one of its members if {@code member} is not empty. */
  record Reference(String user, String owner, String member) {
    @Override
    public String toString() {
      return user + " uses " + owner + " " + member;
    }
  }

  private record Declared(Set<String> members, List<String> supertypes) {}

  private final List<ZipFile> jars = new ArrayList<>();
  private final Map<String, ZipFile> jarOfClass = new HashMap<>();
  private final Map<String, Optional<Declared>> declared = new HashMap<>();

  ClassPath(List<Path> files) throws IOException {
    for (Path file : files) {
      ZipFile jar = new ZipFile(file.toFile());
      jars.add(jar);
      jar.stream().forEach(entry -> jarOfClass.putIfAbsent(entry.getName(), jar));
    }
  }

  boolean resolves(Reference reference) throws IOException {
    return declares(reference.owner(), reference.member());
  }

  private boolean declares(String type, String member) throws IOException {
    Optional<Declared> found = find(type);
    if (found.isEmpty()) {
      return false;
    }
    if (member.isEmpty() || found.get().members().contains(member)) {
      return true;
    }
    for (String supertype : found.get().supertypes()) {
      if (!member.startsWith("<init>") && declares(supertype, member)) {
        return true;
      }
    }
    return false;
  }

  private Optional<Declared> find(String type) throws IOException {
    if (!declared.containsKey(type)) {
      String file = type + ".class";
      ZipFile jar = jarOfClass.get(file);
      try (InputStream in =
          jar == null
              ? ClassLoader.getPlatformClassLoader().getResourceAsStream(file)
              : jar.getInputStream(jar.getEntry(file))) {
        declared.put(
            type,
            in == null ? Optional.empty() : Optional.of(declared(read(in, ClassReader.SKIP_CODE))));
      }
    }
    return declared.get(type);
  }

  private static Declared declared(ClassNode type) {
    Set<String> members = new HashSet<>();
    type.fields.forEach(field -> members.add(field.name + " " + field.desc));
    type.methods.forEach(method -> members.add(method.name + " " + method.desc));
    return new Declared(members, supertypesOf(type));
  }

  private static List<String> supertypesOf(ClassNode type) {
    return Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream()).toList();
  }

  /** What the classes of a jar extend, and what their code uses. */
  static Set<Reference> referencesIn(Path file) throws IOException {
    Set<Reference> references = new HashSet<>();
    try (ZipFile jar = new ZipFile(file.toFile())) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().endsWith(".class") && !entry.getName().startsWith("META-INF/")) {
          ClassNode type = read(jar.getInputStream(entry), ClassReader.SKIP_DEBUG);
          supertypesOf(type).forEach(name -> references.add(new Reference(type.name, name, "")));
          for (MethodNode method : type.methods) {
            method.tryCatchBlocks.stream()
                .filter(handler -> handler.type != null)
                .forEach(handler -> references.add(new Reference(type.name, handler.type, "")));
            for (AbstractInsnNode instruction : method.instructions) {
              usedBy(type.name, instruction).forEach(references::add);
            }
          }
        }
      }
    }
    return references;
  }

  private static Stream<Reference> usedBy(String user, AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call) {
      return Stream.of(new Reference(user, call.owner, call.name + " " + call.desc));
    }
    if (instruction instanceof FieldInsnNode field) {
      return Stream.of(new Reference(user, field.owner, field.name + " " + field.desc));
    }
    if (instruction instanceof TypeInsnNode type) {
      return Stream.of(new Reference(user, type.desc, ""));
    }
    if (instruction instanceof LdcInsnNode load && load.cst instanceof Type type) {
      return Stream.of(new Reference(user, type.getInternalName(), ""));
    }
    if (instruction instanceof InvokeDynamicInsnNode lambda) {
      return Stream.of(lambda.bsmArgs)
          .filter(Handle.class::isInstance)
          .map(Handle.class::cast)
          .map(to -> new Reference(user, to.getOwner(), to.getName() + " " + to.getDesc()));
    }
    return Stream.empty();
  }

  private static ClassNode read(InputStream in, int flags) throws IOException {
    ClassNode type = new ClassNode();
    new ClassReader(in).accept(type, flags | ClassReader.SKIP_FRAMES);
    return type;
  }

  @Override
  public void close() throws IOException {
    for (ZipFile jar : jars) {
      jar.close();
    }
  }
}
