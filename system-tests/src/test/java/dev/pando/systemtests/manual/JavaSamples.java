package dev.pando.systemtests.manual;

import dev.pando.Pando;
import dev.pando.systemtests.manual.Page.Sample;
import java.io.IOException;
import java.lang.reflect.AccessibleObject;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.apache.curator.framework.CuratorFramework;

/** The manual's Java statements, compiled as methods that are given {@code db} and {@code curator}. */
final class JavaSamples {
    private static final List<String> IMPORTS = List.of(
            "dev.pando",
            "dev.pando.core",
            "dev.pando.core.column",
            "dev.pando.core.table",
            "dev.pando.core.type",
            "java.nio.file",
            "java.time",
            "java.util",
            "java.util.stream");

    private final List<Sample> samples;
    private final Class<?> compiled;

    JavaSamples(List<Sample> samples, Path directory) throws IOException, ReflectiveOperationException {
        this.samples = samples;
        StringBuilder source = new StringBuilder();
        IMPORTS.forEach(name -> source.append("import ").append(name).append(".*;\n"));
        source.append("public class Samples {\nstatic Pando db;\nstatic ")
                .append(CuratorFramework.class.getName())
                .append(" curator;\n");
        for (Sample sample : samples) {
            source.append("static void ")
                    .append(method(sample))
                    .append("() throws Exception {\n")
                    .append(sample.code())
                    .append("}\n");
        }
        Path file = Files.writeString(directory.resolve("Samples.java"), source.append("}\n"));
        if (ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-encoding", "UTF-8", file.toString())
                != 0) {
            throw new AssertionError("The samples do not compile");
        }
        compiled = new URLClassLoader(new URL[] {directory.toUri().toURL()}).loadClass("Samples");
    }

    void run(Sample sample, Pando db, CuratorFramework curator) throws ReflectiveOperationException {
        accessible(compiled.getDeclaredField("db")).set(null, db);
        accessible(compiled.getDeclaredField("curator")).set(null, curator);
        accessible(compiled.getDeclaredMethod(method(sample))).invoke(null);
    }

    private String method(Sample sample) {
        return "sample" + samples.indexOf(sample);
    }

    private static <T extends AccessibleObject> T accessible(T member) {
        member.setAccessible(true);
        return member;
    }
}
