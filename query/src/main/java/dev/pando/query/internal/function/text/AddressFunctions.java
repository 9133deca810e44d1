package dev.pando.query.internal.function.text;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.Column;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.column.WideColumn;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.IpType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.cast.Casts;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Longs;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Strings;
import java.util.List;

/** IP addresses, MAC addresses and UUIDs, as text and as numbers. */
public final class AddressFunctions {
    private AddressFunctions() {}

    public static void declare(Registry registry) {
        registry.rewrite("IPv4NumToString", 1, 1, arguments -> {
                    arguments.require(0, type -> Kinds.isInteger(type) || type == IpType.IPV4, "an integer or an IPv4");
                    return arguments.call("toString", arguments.call("toIPv4", arguments.get(0)));
                })
                .anyCase("INET_NTOA");
        registry.rewrite("IPv4StringToNum", 1, 1, arguments -> {
                    arguments.requireString(0);
                    return arguments.call("toUInt32", arguments.call("toIPv4", arguments.get(0)));
                })
                .anyCase("INET_ATON");
        registry.formula("IPv4StringToNumOrNull(s)", "toUInt32(toIPv4OrNull(s))");
        registry.formula("IPv4StringToNumOrDefault(s)", "toUInt32(toIPv4OrZero(s))");
        registry.formula("IPv4NumToStringClassC(n)", "concat(substringIndex(IPv4NumToString(n), '.', 3), '.xxx')");
        registry.formula("IPv4ToIPv6(n)", "IPv6StringToNum(IPv4NumToString(n))");
        registry.formula("IPv6StringToNum(s)", "toFixedString(unhex(hex(toIPv6(s))), 16)")
                .anyCase("INET6_ATON");
        registry.formula("IPv6StringToNumOrNull(s)", "toFixedString(unhex(hex(toIPv6OrNull(s))), 16)");
        registry.formula("IPv6StringToNumOrDefault(s)", "toFixedString(unhex(hex(toIPv6OrZero(s))), 16)");
        registry.formula("IPv6NumToString(bytes)", "toString(toIPv6(bytes))").anyCase("INET6_NTOA");
        registry.formula("isIPv4String(s)", "isNotNull(toIPv4OrNull(s))").keepingNulls();
        registry.formula("isIPv6String(s)", "isNotNull(toIPv6OrNull(s)) AND position(s, ':') > 0")
                .keepingNulls();
        registry.define("IPv4CIDRToRange", 2, 2, AddressFunctions::rangeOfIpv4);
        registry.define("IPv6CIDRToRange", 2, 2, AddressFunctions::rangeOfIpv6);
        registry.define("isIPAddressInRange", 2, 2, AddressFunctions::isInRange)
                .varying(1)
                .rewrittenBy(arguments -> arguments.type(0) instanceof IpType
                        ? arguments.call(
                                arguments.name(), arguments.call("toString", arguments.get(0)), arguments.get(1))
                        : null);
        registry.formula(
                        "MACNumToString(n)",
                        "arrayStringConcat(arrayMap(i -> hex(toUInt8(bitShiftRight(n, i))), [40, 32, 24, 16, 8, 0]), ':')")
                .keepingNulls();
        registry.formula(
                        "MACStringToNum(s)",
                        "if(match(s, '^([[:xdigit:]]{2}[:-]){5}[[:xdigit:]]{2}$'), reinterpretAsUInt64(reverse(unhex(translate(s, ':-', '')))), 0)")
                .keepingNulls();
        registry.formula("MACStringToOUI(s)", "bitShiftRight(MACStringToNum(concat(left(s, 8), ':00:00:00')), 24)");
        registry.formula("UUIDToNum(id)", "toFixedString(unhex(hex(toUUID(id))), 16)");
        registry.formula("UUIDStringToNum(s)", "UUIDToNum(s)");
        registry.formula("UUIDNumToString(bytes)", "toString(toUUID(hex(bytes)))");
        registry.formula(
                "UUIDv7ToDateTime(id)",
                "fromUnixTimestamp64Milli(if(substring(hex(id), 13, 1) = '7', reinterpretAsInt64(reverse(left(UUIDToNum(id), 6))), 0))");
    }

    /** Returns a word whose first {@code bits} bits are set. */
    private static long prefixMask(long bits) {
        return bits <= 0 ? 0 : -1L << (Long.SIZE - Math.min(bits, Long.SIZE));
    }

    private static Binding rangeOfIpv4(Arguments arguments) {
        arguments.require(0, type -> type == IpType.IPV4 || type == IntegerType.UINT32, "an IPv4");
        arguments.requireInteger(1);
        return Binding.total(Types.tuple(Types.IPV4, Types.IPV4), operands -> {
            Longs addresses = operands.longs(0);
            Longs bits = operands.longs(1);
            return TupleColumn.of(
                    List.of(
                            operands.mapRows(
                                    Types.IPV4, row -> addresses.get(row) & (prefixMask(bits.get(row)) >>> 32)),
                            operands.mapRows(
                                    Types.IPV4, row -> addresses.get(row) | (~prefixMask(bits.get(row)) >>> 32))),
                    operands.rows());
        });
    }

    private static Binding rangeOfIpv6(Arguments arguments) {
        arguments.require(0, type -> type == IpType.IPV6, "an IPv6");
        arguments.requireInteger(1);
        return Binding.total(Types.tuple(Types.IPV6, Types.IPV6), operands -> {
            WideColumn addresses = (WideColumn) operands.flat(0);
            Longs bits = operands.longs(1);
            WideColumn.Builder firsts = new WideColumn.Builder(Types.IPV6, operands.rows());
            WideColumn.Builder lasts = new WideColumn.Builder(Types.IPV6, operands.rows());
            for (int row = 0; row < operands.rows(); row++) {
                long high = prefixMask(bits.get(row));
                long low = prefixMask(bits.get(row) - Long.SIZE);
                firsts.append(addresses.highs()[row] & high, addresses.lows()[row] & low);
                lasts.append(addresses.highs()[row] | ~high, addresses.lows()[row] | ~low);
            }
            return TupleColumn.of(List.of(firsts.build(), lasts.build()), operands.rows());
        });
    }

    /** Both families are read as IPv6, and an address is in no range of the other family. */
    private static Binding isInRange(Arguments arguments) {
        arguments.requireString(0);
        String range = arguments.constantString(1);
        Binding parse =
                Casts.between(Types.STRING, Types.IPV6, arguments.resolver().zone());
        return Binding.fallible(Types.UINT8, operands -> {
            boolean isIpv6 = range.contains(":");
            long bits = range.matches(".*/[0-9]{1,3}")
                    ? Long.parseLong(range.substring(range.lastIndexOf('/') + 1)) + (isIpv6 ? 0 : 96)
                    : Long.MAX_VALUE;
            if (bits > 128) {
                throw arguments.error(
                        ErrorCode.CANNOT_PARSE_TEXT,
                        "needs a range such as 10.0.0.0/8, but got " + Quoting.string(range));
            }
            WideColumn base =
                    (WideColumn) parse.apply(Column.of(Types.STRING, range.substring(0, range.lastIndexOf('/'))));
            WideColumn addresses = (WideColumn) parse.apply(operands.raw(0));
            Strings texts = operands.strings(0);
            return operands.mapRows(Types.UINT8, row -> {
                long differing = ((addresses.highs()[row] ^ base.highs()[0]) & prefixMask(bits))
                        | ((addresses.lows()[row] ^ base.lows()[0]) & prefixMask(bits - Long.SIZE));
                boolean hasColon =
                        ByteSearch.skipTo(texts.bytes(), texts.start(row), texts.end(row), ':') < texts.end(row);
                return differing == 0 && hasColon == isIpv6 ? 1 : 0;
            });
        });
    }
}
