package dev.pando.query.internal.function.hash;

import com.dynatrace.hash4j.hashing.Hasher32;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Strings;
import dev.pando.query.internal.function.kernel.Vectors;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.zip.CRC32;

/** Declares the hashes and digests. */
public final class HashFunctions {
    private HashFunctions() {}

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

        digest(registry, "MD5", "MD5", 16);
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
