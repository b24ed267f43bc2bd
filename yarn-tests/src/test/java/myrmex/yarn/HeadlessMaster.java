package myrmex.yarn;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.apache.hadoop.mapreduce.v2.app.client.MRClientService;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Turns off the web pages of the application master, for which Hadoop has no setting. They take 40%
 * of its start, and Myrmex does not read them. Jobs on the oldest Hadoop keep theirs.
 */
final class HeadlessMaster {
  private HeadlessMaster() {}

  /** Writes a jar that must come before Hadoop's on the class path. */
  static Path writeJar(Path jar) throws IOException {
    ClassNode service = new ClassNode();
    new ClassReader(MRClientService.class.getName()).accept(service, 0);
    for (MethodNode method : service.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction instanceof MethodInsnNode call) {
          if (call.owner.endsWith("/WebApps$Builder") && call.name.equals("start")) {
            replace(method, call, Opcodes.POP2, Opcodes.ACONST_NULL);
          } else if (call.owner.endsWith("/WebApp") && call.name.equals("port")) {
            replace(method, call, Opcodes.POP, Opcodes.ICONST_0);
          }
        }
      }
    }
    ClassWriter bytes = new ClassWriter(0);
    service.accept(bytes);
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry(service.name + ".class"));
      out.write(bytes.toByteArray());
    }
    return jar;
  }

  private static void replace(
      MethodNode method, MethodInsnNode call, int dropArguments, int pushResult) {
    method.instructions.insertBefore(call, new InsnNode(dropArguments));
    method.instructions.set(call, new InsnNode(pushResult));
  }
}
