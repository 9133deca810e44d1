package dev.pando.query.internal.function.text;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.type.ArrayType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Limits;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.value.Digits;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Takes URLs apart, and escapes text for them. */
public final class UrlFunctions {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private UrlFunctions() {}

    public static void declare(Registry registry) {
        part(registry, "protocol", UrlParts::protocol);
        part(registry, "netloc", UrlParts::networkLocation);
        part(registry, "path", UrlParts::path);
        part(registry, "pathFull", UrlParts::fullPath);
        declareHosts(registry, "", (text, from, to) -> UrlParts.host(text, from, to, false));
        declareHosts(registry, "RFC", (text, from, to) -> UrlParts.host(text, from, to, true));
        marked(registry, "queryString", "cutQueryString", UrlParts::query);
        marked(
                registry,
                "fragment",
                "cutFragment",
                (text, from, to) -> Texts.range(ByteSearch.skipTo(text, from, to, '#'), to));
        registry.define(
                "queryStringAndFragment",
                1,
                1,
                arguments -> Texts.slice(arguments, (text, from, to) -> {
                    int start = Texts.start(queryAndFragment(text, from, to));
                    return Texts.range(start < to && text[start] == '?' ? start + 1 : start, to);
                }));
        registry.define("cutQueryStringAndFragment", 1, 1, arguments -> cut(arguments, UrlFunctions::queryAndFragment));
        registry.define("cutWWW", 1, 1, arguments -> cut(arguments, UrlParts::www));
        registry.define("extractURLParameter", 2, 2, arguments -> {
            byte[] name = arguments.constantBytes(1);
            return Texts.slice(arguments, (text, from, to) -> {
                long found = UrlParts.parameter(text, from, to, name);
                return Texts.range(Math.min(to, Texts.start(found) + name.length + 1), Texts.end(found));
            });
        });
        registry.define("cutURLParameter", 2, 2, UrlFunctions::cutParameter)
                .rewrittenBy(UrlFunctions::cutEachParameter);
        registry.define("extractURLParameters", 1, 1, arguments -> parameters(arguments, true));
        registry.define("extractURLParameterNames", 1, 1, arguments -> parameters(arguments, false));
        registry.define("URLHierarchy", 1, 1, arguments -> hierarchy(arguments, true));
        registry.define("URLPathHierarchy", 1, 1, arguments -> hierarchy(arguments, false));
        registry.define("encodeURLComponent", 1, 1, arguments -> encode(arguments, false));
        registry.define("encodeURLFormComponent", 1, 1, arguments -> encode(arguments, true));
        registry.define("decodeURLComponent", 1, 1, arguments -> decode(arguments, false));
        registry.define("decodeURLFormComponent", 1, 1, arguments -> decode(arguments, true));
    }

    private static void declareHosts(Registry registry, String suffix, Texts.Measure host) {
        Texts.Measure bare = (text, from, to) -> UrlParts.withoutWww(text, host.of(text, from, to));
        part(registry, "domain" + suffix, host);
        part(registry, "domainWithoutWWW" + suffix, bare);
        part(
                registry,
                "topLevelDomain" + suffix,
                (text, from, to) -> UrlParts.topLevelDomain(text, host.of(text, from, to)));
        part(
                registry,
                "cutToFirstSignificantSubdomain" + suffix,
                (text, from, to) -> UrlParts.registeredDomain(text, bare.of(text, from, to)));
        part(
                registry,
                "cutToFirstSignificantSubdomainWithWWW" + suffix,
                (text, from, to) -> UrlParts.registeredDomain(text, host.of(text, from, to)));
        part(
                registry,
                "firstSignificantSubdomain" + suffix,
                (text, from, to) ->
                        UrlParts.firstLabel(text, UrlParts.registeredDomain(text, bare.of(text, from, to))));
        registry.define("port" + suffix, 1, 2, arguments -> {
            long fallback = arguments.count() == 2 ? arguments.constantLong(1) & 0xFFFF : 0;
            return Texts.measure(
                    arguments, Types.UINT16, (text, from, to) -> port(text, host.of(text, from, to), to, fallback));
        });
    }

    private static void part(Registry registry, String name, Texts.Measure range) {
        registry.define(name, 1, 1, arguments -> Texts.slice(arguments, range));
    }

    /** Declares a part that starts with a mark, which is cut with it but not extracted with it. */
    private static void marked(Registry registry, String name, String cutName, Texts.Measure range) {
        part(registry, name, (text, from, to) -> {
            long found = range.of(text, from, to);
            return Texts.range(Math.min(Texts.start(found) + 1, Texts.end(found)), Texts.end(found));
        });
        registry.define(cutName, 1, 1, arguments -> cut(arguments, range));
    }

    private static long queryAndFragment(byte[] text, int from, int to) {
        int start = ByteSearch.skipTo(text, from, to, '?');
        return Texts.range(start < to ? start : ByteSearch.skipTo(text, from, to, '#'), to);
    }

    private static Binding cut(Arguments arguments, Texts.Measure range) {
        arguments.requireString(0);
        return Binding.total(Types.STRING, operands -> {
            BytesColumn urls = (BytesColumn) operands.flat(0);
            Splice splice = new Splice(urls);
            for (int row = 0; row < urls.size(); row++) {
                long found = range.of(urls.bytes(), urls.offsets()[row], urls.offsets()[row + 1]);
                if (Texts.start(found) < Texts.end(found)) {
                    splice.remove(Texts.start(found), Texts.end(found));
                }
                splice.endRow(row);
            }
            return splice.build();
        });
    }

    private static long port(byte[] text, long host, int to, long fallback) {
        int colon = Texts.end(host) < to && text[Texts.end(host)] == ']' ? Texts.end(host) + 1 : Texts.end(host);
        if (Texts.start(host) == Texts.end(host) || colon == to || text[colon] != ':') {
            return fallback;
        }
        long port = 0;
        for (int i = colon + 1; i < to && text[i] != '/'; i++) {
            port = port * 10 + text[i] - '0';
            if (!Digits.isDigit(text[i]) || port > 0xFFFF) {
                return fallback;
            }
        }
        return port;
    }

    private static @Nullable Expression cutEachParameter(Arguments arguments) {
        if (!(arguments.type(1) instanceof ArrayType)) {
            return null;
        }
        Column names = ((ArrayColumn) arguments.constant(1)).elements();
        if (names.size() > 100) {
            throw arguments.error(ErrorCode.TOO_LARGE_ARRAY_SIZE, "takes up to 100 names");
        }
        Expression url = arguments.get(0);
        for (int i = 0; i < names.size(); i++) {
            url = arguments.call("cutURLParameter", url, new Expression.Constant(names.slice(i, i + 1)));
        }
        return url;
    }

    private static Binding cutParameter(Arguments arguments) {
        byte[] name = arguments.constantBytes(1);
        return cut(arguments, (text, from, to) -> {
            long found = UrlParts.parameter(text, from, to, name);
            int start = Texts.start(found);
            int end = Texts.end(found);
            if (end < to && text[end] == '&') {
                return Texts.range(start, end + 1);
            }
            return start < end && text[start - 1] == '&' ? Texts.range(start - 1, end) : found;
        });
    }

    private static Binding parameters(Arguments arguments, boolean withValues) {
        return Texts.split(arguments, 0, (text, from, to, pieces) -> {
            int start = ByteSearch.skipTo(text, from, to, '?', '#') + 1;
            while (start < to) {
                int endOfName = UrlParts.END_OF_NAME.find(text, start, to);
                int end = endOfName < to && text[endOfName] == '='
                        ? ByteSearch.skipTo(text, endOfName, to, '&', '#')
                        : endOfName;
                if (endOfName < to && text[endOfName] != '?') {
                    pieces.append(text, start, (withValues ? end : endOfName) - start);
                }
                start = end + 1;
            }
        });
    }

    private static Binding hierarchy(Arguments arguments, boolean withHost) {
        return Texts.split(arguments, 0, (text, from, to, pieces) -> {
            int authority = UrlParts.authority(text, from, to);
            int endOfHost = authority <= from + 2 ? from : UrlParts.END_OF_SEGMENT.find(text, authority, to);
            int start = withHost ? from : endOfHost;
            if (withHost && to > from) {
                pieces.append(text, from, (endOfHost == from ? to : Math.min(to, endOfHost + 1)) - from);
            }
            int position = endOfHost == from ? to : endOfHost;
            for (long total = 0; position < to; position++) {
                if (!UrlParts.END_OF_SEGMENT.contains(text[position])) {
                    position = UrlParts.END_OF_SEGMENT.find(text, position, to);
                    total += position - start;
                    Limits.checkBytes(total);
                    pieces.append(text, start, Math.min(to, position + 1) - start);
                }
            }
        });
    }

    private static Binding encode(Arguments arguments, boolean isForm) {
        return Texts.transform(arguments, (text, from, to, out) -> {
            for (int i = from; i < to; i++) {
                if (text[i] > 0 && (Character.isLetterOrDigit(text[i]) || "-_.~".indexOf(text[i]) >= 0)) {
                    out.writeByte(text[i]);
                } else if (isForm && text[i] == ' ') {
                    out.writeByte('+');
                } else {
                    out.writeByte('%');
                    out.writeByte(HEX.toHighHexDigit(text[i]));
                    out.writeByte(HEX.toLowHexDigit(text[i]));
                }
            }
        });
    }

    private static Binding decode(Arguments arguments, boolean isForm) {
        return Texts.transform(arguments, (text, from, to, out) -> {
            int position = from;
            while (position < to) {
                byte next = text[position++];
                if (next == '%'
                        && position + 1 < to
                        && HexFormat.isHexDigit(text[position])
                        && HexFormat.isHexDigit(text[position + 1])) {
                    out.writeByte(
                            HexFormat.fromHexDigit(text[position]) * 16 + HexFormat.fromHexDigit(text[position + 1]));
                    position += 2;
                } else {
                    out.writeByte(isForm && next == '+' ? ' ' : next);
                }
            }
        });
    }
}
