package dev.pando.mergetree.internal.data;

import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.jdk.JdkDisk;
import dev.pando.core.internal.seam.Disk;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The real disk, from which each file is read only once. It suits many small queries of files that no longer change. */
final class FrozenDisk {
    private FrozenDisk() {}

    static Disk create() {
        Disk real = new JdkDisk();
        Map<Path, Contents> files = new ConcurrentHashMap<>();
        return (Disk) Proxy.newProxyInstance(
                Disk.class.getClassLoader(),
                new Class<?>[] {Disk.class},
                (disk, method, arguments) -> method.getName().equals("open")
                        ? files.computeIfAbsent(
                                (Path) arguments[0], path -> new Contents(DurableFiles.read(real, path)))
                        : method.invoke(real, arguments));
    }

    private static final class Contents implements Disk.ReadableFile {
        private final byte[] bytes;

        Contents(byte[] bytes) {
            this.bytes = bytes;
        }

        @Override
        public long size() {
            return bytes.length;
        }

        @Override
        public void read(long position, byte[] target, int offset, int length) {
            System.arraycopy(bytes, (int) position, target, offset, length);
        }

        @Override
        public void close() {}
    }
}
