package dev.pando.query.internal.function.hash;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hasher32;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Column;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.SipHash;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.MemoryImage;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Strings;
import dev.pando.query.internal.function.kernel.Vectors;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.zip.CRC32;

/** Declares the hashes and digests. */
public final class HashFunctions {
    private HashFunctions() {}

    /** Writes a 128-bit hash of a range of bytes. */
    private interface WideHash {
        void write(byte[] bytes, int start, int length, ByteWriter out);
    }

    public static void declare(Registry registry) {
        registry.define("intHash32", 1, 1, arguments -> ofInteger(arguments, Types.UINT32, IntegerHashes::hash32));
        registry.define("intHash64", 1, 1, arguments -> ofInteger(arguments, Types.UINT64, IntegerHashes::hash64));

        Hasher32 xxh32 = Hashing.xxh32();
        Hasher64 xxh64 = Hashing.xxh64();
        Hasher32 murmur = Hashing.murmur3_32();
        LongBinaryOperator combine32 = (a, b) -> IntegerHashes.hash32(a) ^ b;
        general(registry, "cityHash64", new ValueHash(IntegerType.UINT64, CityHash::hash, CityHash::combine, true));
        general(registry, "sipHash64", new ValueHash(IntegerType.UINT64, SipHash::hash, SipHash::combine, false));
        general(
                registry,
                "xxHash64",
                new ValueHash(IntegerType.UINT64, xxh64::hashBytesToLong, CityHash::combine, false));
        general(registry, "xxHash32", new ValueHash(IntegerType.UINT32, xxh32::hashBytesToInt, combine32, false));
        general(
                registry,
                "murmurHash3_32",
                new ValueHash(IntegerType.UINT32, murmur::hashBytesToInt, combine32, false));

        Hasher64 farm = Hashing.farmHashNa();
        Hasher128 murmur128 = Hashing.murmur3_128();
        LongBinaryOperator combine64 = (a, b) -> IntegerHashes.hash64(a) ^ b;
        general(
                registry,
                "farmFingerprint64",
                new ValueHash(IntegerType.UINT64, farm::hashBytesToLong, HashFunctions::combineFingerprints, true));
        general(
                registry,
                "xxh3",
                new ValueHash(IntegerType.UINT64, Hashing.xxh3_64()::hashBytesToLong, CityHash::combine, false));
        general(registry, "wyHash64", ValueHash.rehashing(Hashing.wyhashFinal3()::hashBytesToLong));
        general(
                registry,
                "murmurHash2_32",
                new ValueHash(
                        IntegerType.UINT32,
                        (bytes, start, length) -> MurmurHash2.hash32(bytes, start, length, 0),
                        combine32,
                        false));
        general(
                registry,
                "murmurHash2_64",
                new ValueHash(
                        IntegerType.UINT64,
                        (bytes, start, length) -> MurmurHash2.hash64(bytes, start, length, 0),
                        combine64,
                        false));
        general(
                registry,
                "gccMurmurHash",
                new ValueHash(
                        IntegerType.UINT64,
                        (bytes, start, length) -> MurmurHash2.hash64(bytes, start, length, 0xC70F_6907L),
                        combine64,
                        false));
        general(
                registry,
                "kafkaMurmurHash",
                new ValueHash(
                        IntegerType.UINT32,
                        (bytes, start, length) ->
                                MurmurHash2.hash32(bytes, start, length, 0x9747_B28C) & Integer.MAX_VALUE,
                        combine32,
                        false));
        general(
                registry,
                "murmurHash3_64",
                new ValueHash(
                        IntegerType.UINT64,
                        (bytes, start, length) -> {
                            HashValue128 hash = murmur128.hashBytesTo128Bits(bytes, start, length);
                            return hash.getMostSignificantBits() ^ hash.getLeastSignificantBits();
                        },
                        combine64,
                        false));
        general(registry, "halfMD5", ValueHash.rehashing((bytes, start, length) -> {
            MessageDigest digest = newDigest("MD5");
            digest.update(bytes, start, length);
            return Long.reverseBytes(CityHash.word(digest.digest(), 0));
        }));
        wide(registry, "sipHash128", SipHash::hash128);
        wide(registry, "murmurHash3_128", (bytes, start, length, out) -> {
            HashValue128 hash = murmur128.hashBytesTo128Bits(bytes, start, length);
            out.writeLong(hash.getLeastSignificantBits());
            out.writeLong(hash.getMostSignificantBits());
        });
        registry.formula("URLHash(url)", "cityHash64(replaceRegexpOne(url, '[/?#]$', ''))");
        registry.define("CRC32IEEE", 1, 1, arguments -> checksum(arguments, Types.UINT32, 0xEDB8_8320L))
                .anyCase();
        registry.define("CRC64", 1, 1, arguments -> checksum(arguments, Types.UINT64, 0xC96C_5795_D787_0F42L))
                .anyCase();
        registry.define("javaHash", 1, 1, HashFunctions::javaHash);
        registry.formula("hiveHash(s)", "toInt32(bitAnd(javaHash(s), 2147483647))");
        registry.define("jumpConsistentHash", 2, 2, HashFunctions::jump);
        digest(registry, "MD5", "MD5", 16);
        digest(registry, "SHA224", "SHA-224", 28);
        digest(registry, "SHA384", "SHA-384", 48);
        digest(registry, "SHA512_256", "SHA-512/256", 32);
        digest(registry, "SHA1", "SHA-1", 20);
        digest(registry, "SHA256", "SHA-256", 32);
        digest(registry, "SHA512", "SHA-512", 64);
        registry.define("CRC32", 1, 1, HashFunctions::crc32).anyCase();
    }

    private static Binding ofInteger(Arguments arguments, DataType type, LongUnaryOperator hash) {
        arguments.require(
                0,
                given -> given.representation() == Representation.LONG && !(given instanceof DateTime64Type),
                "an integer");
        return Binding.ofLongs(type, hash);
    }

    private static void general(Registry registry, String name, ValueHash hash) {
        registry.define(name, 0, Registry.MANY, arguments -> Binding.total(hash.type(), hash::apply));
    }

    private static long combineFingerprints(long first, long second) {
        long factor = 0x9DDF_EA08_EB38_2D69L;
        long mixed = (first ^ second) * factor;
        mixed = (second ^ mixed ^ (mixed >>> 47)) * factor;
        mixed = (mixed ^ (mixed >>> 44)) * factor;
        return (mixed ^ (mixed >>> 41)) * factor;
    }

    /** Several arguments are hashed each alone, and then two hashes at a time. */
    private static void wide(Registry registry, String name, WideHash hash) {
        DataType type = Types.fixedString(16);
        registry.define(name, 1, Registry.MANY, arguments -> {
            for (int i = 0; i < arguments.count(); i++) {
                if (arguments.type(i) instanceof TupleType
                        || arguments.type(i).representation() == Representation.ARRAY) {
                    throw arguments.error(ErrorCode.NOT_IMPLEMENTED, "does not take arrays, tuples or maps");
                }
            }
            return Binding.total(type, operands -> {
                List<Column> columns =
                        operands.columns().stream().map(Column::flat).toList();
                ByteWriter image = new ByteWriter();
                return Vectors.strings(type, operands.rows(), (row, out) -> {
                    int start = out.size();
                    for (int i = 0; i < columns.size(); i++) {
                        image.truncate(0);
                        MemoryImage.write(columns.get(i), row, image);
                        hash.write(image.array(), 0, image.size(), out);
                        if (i > 0) {
                            image.truncate(0);
                            image.write(out.array(), start, 32);
                            out.truncate(start);
                            hash.write(image.array(), 0, image.size(), out);
                        }
                    }
                });
            });
        });
    }

    private static Binding javaHash(Arguments arguments) {
        DataType type = arguments.require(
                0, given -> Kinds.isString(given) || Kinds.isInteger(given), "a string or an integer");
        if (type instanceof IntegerType integer) {
            if (!integer.isSigned()) {
                throw arguments.error(ErrorCode.NOT_IMPLEMENTED, "takes no unsigned integer, since Java has none");
            }
            return Binding.ofLongs(Types.INT32, value -> type == Types.INT64 ? Long.hashCode(value) : value);
        }
        return Binding.total(Types.INT32, operands -> {
            Strings texts = operands.strings(0);
            return operands.mapRows(Types.INT32, row -> {
                int hash = 0;
                for (int i = texts.start(row); i < texts.end(row); i++) {
                    hash = 31 * hash + texts.bytes()[i];
                }
                return hash;
            });
        });
    }

    /** Lamping and Veach's jump consistent hash. */
    private static Binding jump(Arguments arguments) {
        arguments.requireInteger(0);
        long buckets = arguments.constantLong(1);
        if (buckets <= 0 || buckets > Integer.MAX_VALUE) {
            throw arguments.error(ErrorCode.BAD_ARGUMENTS, "takes from 1 to 2^31 - 1 buckets");
        }
        return Binding.ofLongs(Types.INT32, key -> {
            long bucket = 0;
            long state = key;
            for (long next = 0;
                    next < buckets;
                    next = (long) ((bucket + 1) * (0x1p31 / (double) ((state >>> 33) + 1)))) {
                bucket = next;
                state = state * 2_862_933_555_777_941_757L + 1;
            }
            return bucket;
        });
    }

    private static void digest(Registry registry, String name, String algorithm, int length) {
        registry.define(name, 1, 1, arguments -> {
            arguments.requireString(0);
            DataType type = Types.fixedString(length);
            return Binding.total(type, operands -> {
                Strings values = operands.strings(0);
                MessageDigest digest = newDigest(algorithm);
                return Vectors.strings(type, operands.rows(), (row, out) -> {
                    digest.update(values.bytes(), values.start(row), values.length(row));
                    out.write(digest.digest(), 0, length);
                });
            });
        });
    }

    private static MessageDigest newDigest(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new PandoException(ErrorCode.SUPPORT_IS_DISABLED, "This JVM does not offer " + algorithm, e);
        }
    }

    /** A reflected CRC that starts at zero and is not inverted at the end. */
    private static Binding checksum(Arguments arguments, DataType type, long polynomial) {
        arguments.requireString(0);
        return Binding.total(type, operands -> {
            Strings texts = operands.strings(0);
            return operands.mapRows(type, row -> {
                long remainder = 0;
                for (int i = texts.start(row); i < texts.end(row); i++) {
                    remainder ^= texts.bytes()[i] & 0xFF;
                    for (int bit = 0; bit < Byte.SIZE; bit++) {
                        remainder = (remainder >>> 1) ^ (polynomial & -(remainder & 1));
                    }
                }
                return remainder;
            });
        });
    }

    private static Binding crc32(Arguments arguments) {
        arguments.requireString(0);
        return Binding.total(Types.UINT32, operands -> {
            Strings values = operands.strings(0);
            CRC32 checksum = new CRC32();
            return operands.mapRows(Types.UINT32, row -> {
                checksum.reset();
                checksum.update(values.bytes(), values.start(row), values.length(row));
                return checksum.getValue();
            });
        });
    }
}
