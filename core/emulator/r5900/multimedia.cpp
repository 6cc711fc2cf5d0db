#include "core/emulator/r5900/multimedia.h"

#include <algorithm>
#include <functional>
#include <limits>

namespace camscope::guest::r5900 {
namespace {

using mips::lowWord;
using Operands = const MultimediaOperands&;
using S8 = std::int8_t;
using S16 = std::int16_t;
using S32 = std::int32_t;
using U8 = std::uint8_t;
using U16 = std::uint16_t;
using U32 = std::uint32_t;
using U64 = std::uint64_t;

/// Wide enough for the exact result of any rule on lanes of up to 32 bits.
using Exact = std::int64_t;

/// Lane i is `rule(i)`, wrapped to fit.
template <class T, class Rule>
Quad build(Rule rule) {
    Lanes<T> lanes{};
    for (std::size_t i = 0; i < lanes.size(); ++i)
        lanes[i] = static_cast<T>(rule(i));
    return quadOf(lanes);
}

template <class T>
Exact saturated(Exact value) {
    return std::clamp<Exact>(value, std::numeric_limits<T>::min(), std::numeric_limits<T>::max());
}

// Rules for a lane of rs and the same lane of rt.
constexpr std::plus<> plus;
constexpr std::minus<> minus;
constexpr auto larger = [](Exact s, Exact t) { return std::max(s, t); };
constexpr auto smaller = [](Exact s, Exact t) { return std::min(s, t); };
constexpr auto isGreater = [](Exact s, Exact t) { return s > t ? -1 : 0; };
constexpr auto isEqual = [](Exact s, Exact t) { return s == t ? -1 : 0; };
constexpr auto magnitude = [](Exact, Exact t) { return t < 0 ? -t : t; };
constexpr auto neither = [](Exact s, Exact t) { return ~(s | t); };
constexpr auto widenColour = [](Exact, Exact t) {
    return (t & 0x1F) << 3 | (t & 0x3E0) << 6 | (t & 0x7C00) << 9 | (t & 0x8000) << 16;
};
constexpr auto narrowColour = [](Exact, Exact t) {
    return (t >> 3 & 0x1F) | (t >> 6 & 0x3E0) | (t >> 9 & 0x7C00) | (t >> 16 & 0x8000);
};
constexpr auto signBitsLessOne = [](Exact s, Exact) { return std::countl_zero(lowWord(s < 0 ? ~s : s)) - 1; };

// Rules for a lane and a count.
constexpr auto left = [](Exact lane, U64 count) { return lane << count; };
constexpr auto right = [](Exact lane, U64 count) { return lane >> count; };

template <class T, auto Rule>
Quad wrapping(Operands in) {
    return build<T>(
        [&](std::size_t i) { return Rule(Exact{lanesOf<T>(in.s)[i]}, Exact{lanesOf<T>(in.t)[i]}); });
}

template <class T, auto Rule>
Quad saturating(Operands in) {
    return wrapping<T, [](Exact s, Exact t) { return saturated<T>(Rule(s, t)); }>(in);
}

Quad subtractLowAddHigh(Operands in) {
    return {wrapping<U16, minus>(in)[0], wrapping<U16, plus>(in)[1]};
}

/// The only one that leaves rd's high half alone.
Quad countSignBits(Operands in) {
    return {wrapping<S32, signBitsLessOne>(in)[0], in.d[1]};
}

template <class T, auto Rule>
Quad shift(Operands in) {
    return build<T>([&](std::size_t i) { return Rule(lanesOf<T>(in.t)[i], in.shift % (8 * sizeof(T))); });
}

/// Of the low word of each half.
template <class T, auto Rule>
Quad shiftByRs(Operands in) {
    return build<U64>(
        [&](std::size_t i) { return static_cast<S32>(Rule(static_cast<T>(in.t[i]), in.s[i] % 32)); });
}

/// Lane i is lane `Pick(i)` of rt's lanes followed by rs's.
template <class T, auto Pick>
Quad shuffle(Operands in) {
    const auto both = std::bit_cast<std::array<T, 32 / sizeof(T)>>(std::array{in.t, in.s});
    return build<T>([&](std::size_t i) { return both[Pick(i)]; });
}

template <class T, std::size_t... Order>
Quad reorder(Operands in) {
    return shuffle<T, [](std::size_t i) { return std::array{Order...}[i]; }>(in);
}

/// Lanes of rt and rs in turn, from their low (0) or their high (1) halves.
template <class T, std::size_t Half>
Quad interleave(Operands in) {
    return shuffle<T, [](std::size_t i) { return (i % 2 * 2 + Half) * (8 / sizeof(T)) + i / 2; }>(in);
}

template <class T>
Quad packEvenLanes(Operands in) {
    return shuffle<T, [](std::size_t i) { return 2 * i; }>(in);
}

Quad funnel(Operands in) {
    const auto both = std::bit_cast<std::array<U8, 32>>(std::array{in.t, in.s});
    return build<U8>([&](std::size_t i) { return both[i + in.funnelShift % 16]; });
}

// HI and LO as two 128-bit registers.

using HiOrLo = U64 mips::HiLo<U64>::*;
constexpr HiOrLo hi = &mips::HiLo<U64>::hi;
constexpr HiOrLo lo = &mips::HiLo<U64>::lo;

template <HiOrLo Which>
Quad moveFrom(Operands in) {
    return {in.hiLo[0].*Which, in.hiLo[1].*Which};
}

template <HiOrLo Which>
Quad moveTo(Operands in) {
    in.hiLo[0].*Which = in.s[0];
    in.hiLo[1].*Which = in.s[1];
    return {};
}

/// The low word of each half of rs and rt goes through that half's multiplier. `Rule` takes what it held.
template <auto Operation, auto Rule>
Quad onWords(Operands in) {
    for (std::size_t i = 0; i < 2; ++i)
        in.hiLo[i].split(Rule(in.hiLo[i].joined(), Operation(in.s[i], in.t[i])));
    return {in.hiLo[0].joined(), in.hiLo[1].joined()};
}

constexpr auto replace = [](auto, auto result) { return result; };

Quad divideByHalfword(Operands in) {
    const auto result = [&](std::size_t i) {
        return mips::division<S32>(lanesOf<U32>(in.s)[i], lanesOf<S16>(in.t)[0]);
    };
    const Quad quotients = build<U32>(result);
    const Quad remainders = build<U32>([&](std::size_t i) { return result(i) >> 32U; });
    in.hiLo = {{{quotients[0], remainders[0]}, {quotients[1], remainders[1]}}};
    return {};
}

// HI and LO as eight words, one for each product of halfwords.

using Sums = std::array<S32, 8>;

Exact sumAt(Operands in, std::size_t index) {
    return std::bit_cast<Sums>(in.hiLo)[index];
}

template <std::size_t First>
Quad alternateSums(Operands in) {
    return build<U32>([&](std::size_t i) { return sumAt(in, 2 * i + First); });
}

Quad wrappedSums(Operands in) {
    return build<U16>([&](std::size_t i) { return sumAt(in, i); });
}

Quad saturatedSums(Operands in) {
    return build<U16>([&](std::size_t i) { return saturated<S16>(sumAt(in, i)); });
}

Quad saturatedProducts(Operands in) {
    return build<U64>([&](std::size_t i) { return saturated<S32>(mips::asSigned(in.hiLo[i].joined())); });
}

template <class Rule>
Quad setSums(Operands in, Rule rule) {
    Sums sums{};
    for (std::size_t i = 0; i < sums.size(); ++i)
        sums[i] = static_cast<S32>(rule(i));
    in.hiLo = std::bit_cast<Multipliers>(sums);
    return alternateSums<0>(in);
}

Quad setEvenSums(Operands in) {
    return setSums(in, [&](std::size_t i) { return i % 2 == 0 ? lanesOf<S32>(in.s)[i / 2] : sumAt(in, i); });
}

Exact halfwordProduct(Operands in, std::size_t i) {
    return Exact{lanesOf<S16>(in.s)[i]} * lanesOf<S16>(in.t)[i];
}

template <auto Rule>
Quad onHalfwords(Operands in) {
    return setSums(in, [&](std::size_t i) { return Rule(sumAt(in, i), halfwordProduct(in, i)); });
}

/// The odd words are left with a by-product: the upper product, complemented if the pair was subtracted.
template <auto Rule, Exact Complement>
Quad onHalfwordPairs(Operands in) {
    return setSums(in, [&](std::size_t i) {
        const Exact upper = halfwordProduct(in, i | 1U);
        return i % 2 == 0 ? Rule(upper, halfwordProduct(in, i)) : upper ^ Complement;
    });
}

/// Stands for bits 6 to 10 where they are an operand rather than part of the code.
constexpr unsigned anyShift = 32;

struct Encoding {
    unsigned function;
    unsigned shift;
    MultimediaInstruction instruction;
};

constexpr auto encodings = std::to_array<Encoding>({
    {0x04, anyShift, {"plzcw", "d,s", countSignBits}},
    {0x34, anyShift, {"psllh", "d,t,h", shift<U16, left>}},
    {0x36, anyShift, {"psrlh", "d,t,h", shift<U16, right>}},
    {0x37, anyShift, {"psrah", "d,t,h", shift<S16, right>}},
    {0x3C, anyShift, {"psllw", "d,t,h", shift<U32, left>}},
    {0x3E, anyShift, {"psrlw", "d,t,h", shift<U32, right>}},
    {0x3F, anyShift, {"psraw", "d,t,h", shift<S32, right>}},

    {0x08, 0x00, {"paddw", "d,s,t", wrapping<U32, plus>}},
    {0x08, 0x01, {"psubw", "d,s,t", wrapping<U32, minus>}},
    {0x08, 0x02, {"pcgtw", "d,s,t", wrapping<S32, isGreater>}},
    {0x08, 0x03, {"pmaxw", "d,s,t", wrapping<S32, larger>}},
    {0x08, 0x04, {"paddh", "d,s,t", wrapping<U16, plus>}},
    {0x08, 0x05, {"psubh", "d,s,t", wrapping<U16, minus>}},
    {0x08, 0x06, {"pcgth", "d,s,t", wrapping<S16, isGreater>}},
    {0x08, 0x07, {"pmaxh", "d,s,t", wrapping<S16, larger>}},
    {0x08, 0x08, {"paddb", "d,s,t", wrapping<U8, plus>}},
    {0x08, 0x09, {"psubb", "d,s,t", wrapping<U8, minus>}},
    {0x08, 0x0A, {"pcgtb", "d,s,t", wrapping<S8, isGreater>}},
    {0x08, 0x10, {"paddsw", "d,s,t", saturating<S32, plus>}},
    {0x08, 0x11, {"psubsw", "d,s,t", saturating<S32, minus>}},
    {0x08, 0x12, {"pextlw", "d,s,t", interleave<U32, 0>}},
    {0x08, 0x13, {"ppacw", "d,s,t", packEvenLanes<U32>}},
    {0x08, 0x14, {"paddsh", "d,s,t", saturating<S16, plus>}},
    {0x08, 0x15, {"psubsh", "d,s,t", saturating<S16, minus>}},
    {0x08, 0x16, {"pextlh", "d,s,t", interleave<U16, 0>}},
    {0x08, 0x17, {"ppach", "d,s,t", packEvenLanes<U16>}},
    {0x08, 0x18, {"paddsb", "d,s,t", saturating<S8, plus>}},
    {0x08, 0x19, {"psubsb", "d,s,t", saturating<S8, minus>}},
    {0x08, 0x1A, {"pextlb", "d,s,t", interleave<U8, 0>}},
    {0x08, 0x1B, {"ppacb", "d,s,t", packEvenLanes<U8>}},
    {0x08, 0x1E, {"pext5", "d,t", wrapping<U32, widenColour>}},
    {0x08, 0x1F, {"ppac5", "d,t", wrapping<U32, narrowColour>}},

    {0x28, 0x01, {"pabsw", "d,t", saturating<S32, magnitude>}},
    {0x28, 0x02, {"pceqw", "d,s,t", wrapping<U32, isEqual>}},
    {0x28, 0x03, {"pminw", "d,s,t", wrapping<S32, smaller>}},
    {0x28, 0x04, {"padsbh", "d,s,t", subtractLowAddHigh}},
    {0x28, 0x05, {"pabsh", "d,t", saturating<S16, magnitude>}},
    {0x28, 0x06, {"pceqh", "d,s,t", wrapping<U16, isEqual>}},
    {0x28, 0x07, {"pminh", "d,s,t", wrapping<S16, smaller>}},
    {0x28, 0x0A, {"pceqb", "d,s,t", wrapping<U8, isEqual>}},
    {0x28, 0x10, {"padduw", "d,s,t", saturating<U32, plus>}},
    {0x28, 0x11, {"psubuw", "d,s,t", saturating<U32, minus>}},
    {0x28, 0x12, {"pextuw", "d,s,t", interleave<U32, 1>}},
    {0x28, 0x14, {"padduh", "d,s,t", saturating<U16, plus>}},
    {0x28, 0x15, {"psubuh", "d,s,t", saturating<U16, minus>}},
    {0x28, 0x16, {"pextuh", "d,s,t", interleave<U16, 1>}},
    {0x28, 0x18, {"paddub", "d,s,t", saturating<U8, plus>}},
    {0x28, 0x19, {"psubub", "d,s,t", saturating<U8, minus>}},
    {0x28, 0x1A, {"pextub", "d,s,t", interleave<U8, 1>}},
    {0x28, 0x1B, {"qfsrv", "d,s,t", funnel}},

    {0x09, 0x00, {"pmaddw", "d,s,t", onWords<mips::product<S32>, plus>}},
    {0x09, 0x02, {"psllvw", "d,t,s", shiftByRs<U32, left>}},
    {0x09, 0x03, {"psrlvw", "d,t,s", shiftByRs<U32, right>}},
    {0x09, 0x04, {"pmsubw", "d,s,t", onWords<mips::product<S32>, minus>}},
    {0x09, 0x08, {"pmfhi", "d", moveFrom<hi>}},
    {0x09, 0x09, {"pmflo", "d", moveFrom<lo>}},
    {0x09, 0x0A, {"pinth", "d,s,t", reorder<U16, 0, 12, 1, 13, 2, 14, 3, 15>}},
    {0x09, 0x0C, {"pmultw", "d,s,t", onWords<mips::product<S32>, replace>}},
    {0x09, 0x0D, {"pdivw", "s,t", onWords<mips::division<S32>, replace>}},
    {0x09, 0x0E, {"pcpyld", "d,s,t", reorder<U64, 0, 2>}},
    {0x09, 0x10, {"pmaddh", "d,s,t", onHalfwords<plus>}},
    {0x09, 0x11, {"phmadh", "d,s,t", onHalfwordPairs<plus, 0>}},
    {0x09, 0x12, {"pand", "d,s,t", wrapping<U32, std::bit_and<>{}>}},
    {0x09, 0x13, {"pxor", "d,s,t", wrapping<U32, std::bit_xor<>{}>}},
    {0x09, 0x14, {"pmsubh", "d,s,t", onHalfwords<minus>}},
    {0x09, 0x15, {"phmsbh", "d,s,t", onHalfwordPairs<minus, -1>}},
    {0x09, 0x1A, {"pexeh", "d,t", reorder<U16, 2, 1, 0, 3, 6, 5, 4, 7>}},
    {0x09, 0x1B, {"prevh", "d,t", reorder<U16, 3, 2, 1, 0, 7, 6, 5, 4>}},
    {0x09, 0x1C, {"pmulth", "d,s,t", onHalfwords<replace>}},
    {0x09, 0x1D, {"pdivbw", "s,t", divideByHalfword}},
    {0x09, 0x1E, {"pexew", "d,t", reorder<U32, 2, 1, 0, 3>}},
    {0x09, 0x1F, {"prot3w", "d,t", reorder<U32, 1, 2, 0, 3>}},

    {0x29, 0x00, {"pmadduw", "d,s,t", onWords<mips::product<U32>, plus>}},
    {0x29, 0x03, {"psravw", "d,t,s", shiftByRs<S32, right>}},
    {0x29, 0x08, {"pmthi", "s", moveTo<hi>}},
    {0x29, 0x09, {"pmtlo", "s", moveTo<lo>}},
    {0x29, 0x0A, {"pinteh", "d,s,t", reorder<U16, 0, 8, 2, 10, 4, 12, 6, 14>}},
    {0x29, 0x0C, {"pmultuw", "d,s,t", onWords<mips::product<U32>, replace>}},
    {0x29, 0x0D, {"pdivuw", "s,t", onWords<mips::division<U32>, replace>}},
    {0x29, 0x0E, {"pcpyud", "d,s,t", reorder<U64, 3, 1>}},
    {0x29, 0x12, {"por", "d,s,t", wrapping<U32, std::bit_or<>{}>}},
    {0x29, 0x13, {"pnor", "d,s,t", wrapping<U32, neither>}},
    {0x29, 0x1A, {"pexch", "d,t", reorder<U16, 0, 2, 1, 3, 4, 6, 5, 7>}},
    {0x29, 0x1B, {"pcpyh", "d,t", reorder<U16, 0, 0, 0, 0, 4, 4, 4, 4>}},
    {0x29, 0x1E, {"pexcw", "d,t", reorder<U32, 0, 2, 1, 3>}},

    {0x30, 0x00, {"pmfhl.lw", "d", alternateSums<0>}},
    {0x30, 0x01, {"pmfhl.uw", "d", alternateSums<1>}},
    {0x30, 0x02, {"pmfhl.slw", "d", saturatedProducts}},
    {0x30, 0x03, {"pmfhl.lh", "d", wrappedSums}},
    {0x30, 0x04, {"pmfhl.sh", "d", saturatedSums}},
    {0x31, 0x00, {"pmthl.lw", "s", setEvenSums}},
});

constexpr U8 noEncoding = UINT8_MAX;

/// By a word's low 11 bits.
constexpr auto encodingIndex = [] {
    std::array<U8, 1U << 11U> index{};
    index.fill(noEncoding);
    for (std::size_t i = 0; i < encodings.size(); ++i)
        for (unsigned bits = 0; bits < 32; ++bits)
            if (encodings[i].shift == bits || encodings[i].shift == anyShift)
                index[bits << 6U | encodings[i].function] = static_cast<U8>(i);
    return index;
}();

} // namespace

const MultimediaInstruction* findMultimedia(mips::Instruction op) {
    const U8 index = encodingIndex[op.bits(0, 11)];
    return index == noEncoding ? nullptr : &encodings[index].instruction;
}

} // namespace camscope::guest::r5900
