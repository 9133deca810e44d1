package dev.pando.distributed.internal.wire;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.ColumnCodec;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.type.Field;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import org.jspecify.annotations.Nullable;

/**
 * Blocks as a run of frames. A frame is its length in 4 bytes and an envelope that holds the length of the block's plain
 * encoding and that encoding under LZ4. A length of 0 ends the run.
 */
public final class BlockFrames {
    private static final Envelope FRAME = new Envelope("PBLK", 1);
    private static final int ROWS_IN_FRAME = 16_384;
    /** LZ4 cannot shrink data further than this. */
    private static final int BEST_RATIO = 256;

    private BlockFrames() {}

    /** Encodes some rows of a block, a frame at a time, as a whole run. */
    public static byte[] encode(Block block, int[] rows) {
        ByteWriter out = new ByteWriter();
        for (int from = 0; from < rows.length; from += ROWS_IN_FRAME) {
            int[] frameRows = Arrays.copyOfRange(rows, from, Math.min(rows.length, from + ROWS_IN_FRAME));
            out.write(frame(block.take(frameRows, frameRows.length)));
        }
        out.writeInt(0);
        return out.toByteArray();
    }

    /** Decodes a whole run, which has at least one frame, into one block. */
    static Block decode(byte[] bytes, int offset, int length) {
        InputStream in = new ByteArrayInputStream(bytes, offset, length);
        List<Block> blocks = new ArrayList<>();
        for (Block block = read(in); block != null; block = read(in)) {
            blocks.add(block);
        }
        return Block.concatenate(blocks);
    }

    /** Returns the blocks of a run as they arrive. Closing the result closes {@code in}. */
    public static BlockStream stream(InputStream in, List<Field> fields) {
        return new BlockStream() {
            private boolean isAtEnd;

            @Override
            public List<Field> fields() {
                return fields;
            }

            @Override
            public @Nullable Block next() {
                Block block = isAtEnd ? null : read(in);
                isAtEnd = block == null;
                return block;
            }

            @Override
            public void close() {
                try {
                    in.close();
                } catch (IOException e) {
                    throw new PandoException(ErrorCode.NETWORK_ERROR, "A reply was cut short: " + e, e);
                }
            }
        };
    }

    public static void writeAll(BlockStream blocks, OutputStream out) throws IOException {
        for (Block block = blocks.next(); block != null; block = blocks.next()) {
            out.write(frame(block));
        }
        out.write(new byte[Integer.BYTES]);
    }

    /** Returns the next block, or null at the end of the run. */
    static @Nullable Block read(InputStream in) {
        try {
            int length = new ByteReader(in.readNBytes(Integer.BYTES)).readInt();
            if (length == 0) {
                // Reading the end lets the transport check it, and use the connection again.
                in.transferTo(OutputStream.nullOutputStream());
                return null;
            }
            return decompress(FRAME.open(in.readNBytes(Math.max(0, length)), "A block from another node"));
        } catch (IOException e) {
            throw new PandoException(ErrorCode.NETWORK_ERROR, "A block from another node was cut short: " + e, e);
        }
    }

    static byte[] frame(Block block) {
        ByteWriter plain = new ByteWriter((int) Math.min(1 << 26, block.byteSize() + 1024));
        ColumnCodec.writeBlock(plain, block);
        byte[] compressed = LZ4Factory.fastestInstance().fastCompressor().compress(plain.array(), 0, plain.size());
        byte[] sealed = FRAME.seal(out -> {
            out.writeVarLong(plain.size());
            out.write(compressed);
        });
        ByteWriter frame = new ByteWriter(Integer.BYTES + sealed.length);
        frame.writeInt(sealed.length);
        frame.write(sealed);
        return frame.array();
    }

    private static Block decompress(ByteReader in) {
        int plainLength = in.readVarInt();
        int length = in.remaining();
        if (plainLength > (long) BEST_RATIO * length) {
            throw ByteReader.corrupted("%d bytes cannot hold %d".formatted(length, plainLength));
        }
        try {
            return ColumnCodec.readBlock(new ByteReader(LZ4Factory.fastestInstance()
                    .safeDecompressor()
                    .decompress(in.array(), in.skip(length), length, plainLength)));
        } catch (LZ4Exception e) {
            throw new PandoException(ErrorCode.CANNOT_DECOMPRESS, "A block from another node is not valid LZ4", e);
        }
    }
}
