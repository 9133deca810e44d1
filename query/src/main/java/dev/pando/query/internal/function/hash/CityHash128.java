package dev.pando.query.internal.function.hash;

import static dev.pando.query.internal.function.hash.CityHash.K0;
import static dev.pando.query.internal.function.hash.CityHash.K1;
import static dev.pando.query.internal.function.hash.CityHash.K3;
import static dev.pando.query.internal.function.hash.CityHash.combine;
import static dev.pando.query.internal.function.hash.CityHash.fold;
import static dev.pando.query.internal.function.hash.CityHash.halfMix;
import static dev.pando.query.internal.function.hash.CityHash.halfSum;
import static dev.pando.query.internal.function.hash.CityHash.word;
import static java.lang.Long.rotateRight;

/** CityHash128 at version 1.0.2, which checks ClickHouse's compressed frames. */
public record CityHash128(long low, long high) {
    public static CityHash128 of(byte[] bytes, int start, int length) {
        if (length < 8) {
            return ofShort(bytes, start, length, K0, K1);
        }
        if (length < 16) {
            return ofShort(bytes, start, 0, word(bytes, start) ^ (length * K0), word(bytes, start + length - 8) ^ K1);
        }
        long first = word(bytes, start) ^ K3;
        long second = word(bytes, start + 8);
        return length - 16 < 128
                ? ofShort(bytes, start + 16, length - 16, first, second)
                : ofBlocks(bytes, start + 16, length - 16, first, second);
    }

    /** Two lanes, each of which takes every other word and gathers the values that it passes through. */
    private static CityHash128 ofShort(byte[] bytes, int start, int length, long firstSeed, long secondSeed) {
        int end = start + length;
        long even;
        long odd;
        long evenTrail = secondSeed;
        long oddTrail;
        if (length <= 16) {
            even = fold(firstSeed * K1) * K1;
            odd = secondSeed * K1 + CityHash.hash(bytes, start, length);
            oddTrail = fold(even + (length >= 8 ? word(bytes, start) : odd));
        } else {
            odd = combine(word(bytes, end - 8) + K1, firstSeed);
            oddTrail = combine(secondSeed + length, odd + word(bytes, end - 16));
            even = firstSeed + oddTrail;
            for (int at = start; at + 16 < end; at += 16) {
                even = absorb(even, word(bytes, at));
                odd = absorb(odd, word(bytes, at + 8));
                evenTrail ^= even;
                oddTrail ^= odd;
            }
        }
        long lanes = combine(even, odd);
        long trails = combine(oddTrail, evenTrail);
        return new CityHash128(lanes ^ trails, combine(trails, lanes));
    }

    /** The state and its step are CityHash64's. Blocks are taken in pairs, and what is left from the end backwards. */
    private static CityHash128 ofBlocks(byte[] bytes, int start, int length, long firstSeed, long secondSeed) {
        long x = firstSeed;
        long y = secondSeed;
        long z = length * K1;
        long frontSum = rotateRight(y ^ K1, 49) * K1 + word(bytes, start);
        long frontMix = rotateRight(frontSum, 42) * K1 + word(bytes, start + 8);
        long backSum = rotateRight(y + z, 35) * K1 + x;
        long backMix = rotateRight(x + word(bytes, start + 88), 53) * K1;
        int rest = start + length / 128 * 128;
        for (int block = start; block < rest; block += 64) {
            long nextZ = (rotateRight(x + y + frontSum + word(bytes, block + 16), 37) * K1) ^ backMix;
            y = (rotateRight(y + frontMix + word(bytes, block + 48), 42) * K1) ^ frontSum;
            x = rotateRight(z ^ backSum, 33);
            z = nextZ;
            frontSum = halfSum(bytes, block, frontMix * K1);
            frontMix = halfMix(bytes, block, frontMix * K1, z + backSum);
            backSum = halfSum(bytes, block + 32, x + backMix);
            backMix = halfMix(bytes, block + 32, x + backMix, y);
        }
        y += rotateRight(backSum, 37) * K0 + z;
        x += rotateRight(frontSum + z, 49) * K0;
        for (int end = start + length; end > rest; end -= 32) {
            y = rotateRight(y - x, 42) * K0 + frontMix;
            backSum += word(bytes, end - 16);
            x = rotateRight(x, 49) * K0 + backSum;
            backSum += frontSum;
            frontMix = halfMix(bytes, end - 32, frontSum, frontMix);
            frontSum = halfSum(bytes, end - 32, frontSum);
        }
        x = combine(x, frontSum);
        y = combine(y, backSum);
        return new CityHash128(combine(x + frontMix, backMix) + y, combine(x + backMix, y + frontMix));
    }

    private static long absorb(long lane, long word) {
        return (lane ^ (fold(word * K1) * K1)) * K1;
    }
}
