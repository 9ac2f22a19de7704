// Products of 8-bit inputs and 7-bit weights.
#include <algorithm>
#include <array>
#include <limits>

#include "learn/kernels.hpp"

#define HWY_TARGET_INCLUDE "learn/kernels/linear.cpp"
#include <hwy/foreach_target.h>
// What uses Highway must follow that.
#include "learn/kernels/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace threadsift::learn::HWY_NAMESPACE {
namespace {

constexpr hn::ScalableTag<std::int8_t> signed_bytes;
constexpr hn::ScalableTag<std::uint8_t> bytes;
constexpr std::size_t shares_ahead = 8;

// Adds to each sum the products of four levels and four weights.
template <bool vnni>
HWY_INLINE Integers add_products(Integers sums, hn::Vec<decltype(bytes)> levels,
                                 hn::Vec<decltype(signed_bytes)> weights) {
#if HWY_TARGET == HWY_AVX3
    if constexpr (vnni) asm("vpdpbusd %2, %1, %0" : "+v"(sums.raw) : "v"(levels.raw), "v"(weights.raw));
#elif HWY_TARGET == HWY_AVX2
    if constexpr (vnni) asm("%{vex%} vpdpbusd %2, %1, %0" : "+x"(sums.raw) : "x"(levels.raw), "xm"(weights.raw));
#endif
    if constexpr (vnni) return sums;
    return sums +
           hn::WidenMulPairwiseAdd(integers, hn::SatWidenMulPairwiseAdd(pairs, levels, weights), hn::Set(pairs, 1));
}

// x times the normal distribution, which a polynomial gives from -4 to 4. The result is off by at most 0.0002.
HWY_INLINE Floats gelu(Floats x) {
    const Floats near = hn::Clamp(x, hn::Set(floats, -4), hn::Set(floats, 4));
    static constexpr std::array factors{-1.58882767e-06F, 4.77638977e-05F, -0.000812187583F,
                                        0.00876369152F,   -0.0645544133F,  0.397870267F};
    Floats sum = hn::Set(floats, 2.25882184e-08F);
    unrolled<factors.size()>([&](std::size_t i) { sum = hn::MulAdd(sum, near * near, hn::Set(floats, factors[i])); });
    return x * hn::MulAdd(sum, near, hn::Set(floats, 0.5F));
}

// Each number is about least + level * step, with those of its row.
struct Levels {
    Matrix quads;  // four levels in the room of each number
    Matrix ranges;

    const std::uint8_t* of(std::size_t row) const { return reinterpret_cast<const std::uint8_t*>(quads[row].data()); }
    float least(std::size_t row) const { return ranges[row][0]; }
    float step(std::size_t row) const { return ranges[row][1]; }
};

Levels levels_of(const Matrix& inputs, const float* shrink, Activation activation) {
    constexpr float top_level = 255;
    constexpr hn::Rebind<std::uint8_t, decltype(floats)> narrow;
    const std::size_t width = inputs.columns();
    Levels levels{{inputs.rows(), width / Linear::quad}, {inputs.rows(), 2}};
    Matrix room(1, width);
    float* const shrunk = room[0].data();
    for (std::size_t row = 0; row < inputs.rows(); ++row) {
        const float* values = inputs[row].data();
        Floats lows = hn::Set(floats, std::numeric_limits<float>::max());
        Floats highs = hn::Neg(lows);
        for (std::size_t i = 0; i < width; i += lanes) {
            Floats value = hn::Load(floats, values + i);
            if (activation == Activation::gelu) value = gelu(value);
            if (activation == Activation::relu) value = hn::ZeroIfNegative(value);
            value *= hn::LoadU(floats, shrink + i);
            hn::Store(value, floats, shrunk + i);
            lows = hn::Min(lows, value);
            highs = hn::Max(highs, value);
        }
        const float least = levels.ranges[row][0] = hn::ReduceMin(floats, lows);
        const float step = levels.ranges[row][1] = std::max(hn::ReduceMax(floats, highs) - least, 1e-6F) / top_level;
        auto* rounded = reinterpret_cast<std::uint8_t*>(levels.quads[row].data());
        for (std::size_t i = 0; i < width; i += lanes) {
            const Floats level = hn::MulAdd(hn::Load(floats, shrunk + i) - hn::Set(floats, least),
                                            hn::Set(floats, 1 / step), hn::Set(floats, 0.5F));
            hn::StoreU(hn::TruncateTo(narrow, hn::BitCast(hn::RebindToUnsigned<decltype(floats)>(),
                                                          hn::ConvertInRangeTo(integers, level))),
                       narrow, rounded + i);
        }
    }
    return levels;
}

template <bool vnni>
void transform_tile(const Levels& levels, const Linear& linear, std::size_t first_row, std::size_t column,
                    Matrix& outputs) {
    const std::size_t width = linear.shrink.size();
    const std::size_t in_panel = column % Linear::panel;
    const std::int8_t* weights = linear.weights.data() + (column - in_panel) * width + in_panel * Linear::quad;
    const auto row_of = [&](std::size_t r) { return std::min(first_row + r, outputs.rows() - 1); };

    Integers sums[tile_rows * tile_vectors];
    unrolled<tile_rows * tile_vectors>([&](std::size_t i) { sums[i] = hn::Zero(integers); });
    const std::uint8_t* rows[tile_rows];
    unrolled<tile_rows>([&](std::size_t r) { rows[r] = levels.of(row_of(r)); });
    // Each tile fetches a share of the next panel, whose first tile would otherwise wait for it.
    const std::int8_t* ahead =
        weights + width * (Linear::panel + first_row / tile_rows % shares_ahead * Linear::panel / shares_ahead);
    for (std::size_t input = 0; input < width; input += Linear::quad, weights += Linear::panel * Linear::quad) {
        __builtin_prefetch(ahead + input * (Linear::panel / shares_ahead), 0, 2);
#pragma GCC unroll 6
        for (std::size_t r = 0; r < tile_rows; ++r) {
            std::int32_t quad;
            hwy::CopyBytes<sizeof quad>(rows[r] + input, &quad);
            const auto spread = hn::BitCast(bytes, hn::Set(integers, quad));
#pragma GCC unroll 4
            for (std::size_t v = 0; v < tile_vectors; ++v) {
                Integers& sum = sums[r * tile_vectors + v];
                sum = add_products<vnni>(sum, spread, hn::LoadU(signed_bytes, weights + v * lanes * Linear::quad));
            }
        }
    }

    const float* const steps = &linear.step[column];
    const float* const weight_sums = &linear.weight_sum[column];
    const float* const biases = &linear.bias[column];
#pragma GCC unroll 6
    for (std::size_t r = 0; r < tile_rows; ++r) {
        const std::size_t row = row_of(r);
        const Floats least = hn::Set(floats, levels.least(row));
        const Floats step = hn::Set(floats, levels.step(row));
        float* written = &outputs[row][column];
#pragma GCC unroll 4
        for (std::size_t v = 0; v < tile_vectors; ++v) {
            const auto own = [&](const float* values) { return hn::LoadU(floats, values + v * lanes); };
            const Floats value = hn::MulAdd(hn::ConvertTo(floats, sums[r * tile_vectors + v]), step * own(steps),
                                            hn::MulAdd(least, own(weight_sums), own(biases)));
            hn::Store(value, floats, written + v * lanes);
        }
    }
}

Matrix transform(const Matrix& inputs, const Linear& linear, Activation activation) {
    const Levels levels = levels_of(inputs, linear.shrink.data(), activation);
    Matrix outputs(inputs.rows(), linear.bias.size());
    const auto tile = has_vnni() ? transform_tile<true> : transform_tile<false>;
    for (std::size_t column = 0; column < outputs.columns(); column += tile_vectors * lanes)
        for (std::size_t row = 0; row < outputs.rows(); row += tile_rows) tile(levels, linear, row, column, outputs);
    return outputs;
}

}  // namespace
}  // namespace threadsift::learn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace threadsift::learn {

HWY_EXPORT(transform);
Matrix transform(const Matrix& inputs, const Linear& linear, Activation activation) {
    return HWY_DYNAMIC_DISPATCH(transform)(inputs, linear, activation);
}

}  // namespace threadsift::learn
#endif
