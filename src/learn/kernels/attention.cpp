// Attention in 16-bit numbers, which lie in pairs in the room of a float.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "learn/kernels.hpp"

#define HWY_TARGET_INCLUDE "learn/kernels/attention.cpp"
#include <hwy/foreach_target.h>
// What uses Highway must follow that.
#include <hwy/contrib/math/fast_math-inl.h>

#include "learn/kernels/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace threadsift::learn::HWY_NAMESPACE {
namespace {

// Adds to each sum the products of two pairs of 16-bit numbers.
template <bool vnni>
HWY_INLINE Integers add_pair_products(Integers sums, Integers one, Integers other) {
#if HWY_TARGET == HWY_AVX3
    if constexpr (vnni) asm("vpdpwssd %2, %1, %0" : "+v"(sums.raw) : "v"(one.raw), "v"(other.raw));
#elif HWY_TARGET == HWY_AVX2
    if constexpr (vnni) asm("%{vex%} vpdpwssd %2, %1, %0" : "+x"(sums.raw) : "x"(one.raw), "xm"(other.raw));
#endif
    if constexpr (vnni) return sums;
    return sums + hn::WidenMulPairwiseAdd(integers, hn::BitCast(pairs, one), hn::BitCast(pairs, other));
}

// The largest numbers, so that no sum overflows.
constexpr float top_number = 2047;
constexpr float top_weight = 4095;
static_assert(most_attended * top_number * top_weight < std::numeric_limits<std::int32_t>::max());
constexpr std::size_t half_head = head_size / 2;

HWY_INLINE Floats paired(Floats low, Floats high) {
    return hn::BitCast(floats, hn::InterleaveEven(pairs, hn::BitCast(pairs, hn::NearestInt(low)),
                                                  hn::BitCast(pairs, hn::NearestInt(high))));
}

// Multiplies `rows` rows of left(row, k) by `right`, which is head_size wide. Both hold pairs. Each vector of the
// product goes to write(row, column, vector).
template <bool vnni, class Left, class Write>
HWY_INLINE void multiply(std::size_t rows, const Left& left, const Matrix& right, const Write& write) {
    constexpr std::size_t across = std::min(tile_vectors, head_size / lanes);
    for (std::size_t column = 0; column < head_size; column += across * lanes) {
        for (std::size_t first_row = 0; first_row < rows; first_row += tile_rows) {
            const auto row_of = [&](std::size_t r) { return std::min(first_row + r, rows - 1); };
            Integers sums[tile_rows * across];
            unrolled<tile_rows * across>([&](std::size_t i) { sums[i] = hn::Zero(integers); });
            const float* others = &right[0][column];
            for (std::size_t k = 0; k < right.rows(); ++k, others += head_size) {
#pragma GCC unroll 12
                for (std::size_t i = 0; i < tile_rows * across; ++i) {
                    sums[i] = add_pair_products<vnni>(
                        sums[i], hn::BitCast(integers, hn::Set(floats, left(row_of(i / across), k))),
                        hn::BitCast(integers, hn::Load(floats, others + i % across * lanes)));
                }
            }
#pragma GCC unroll 12
            for (std::size_t i = 0; i < tile_rows * across; ++i)
                write(row_of(i / across), column + i % across * lanes, hn::ConvertTo(floats, sums[i]));
        }
    }
}

// One head's queries, keys or values for the pieces of a text.
struct HeadPart {
    const float* first;
    std::size_t stride;
    std::size_t count;
    float scale = top_number / largest();

    float largest() const {
        Floats highest = hn::Set(floats, 1e-6F);
        for (std::size_t row = 0; row < count; ++row)
            for (std::size_t i = 0; i < head_size; i += lanes)
                highest = hn::Max(highest, hn::Abs(hn::Load(floats, first + row * stride + i)));
        return hn::ReduceMax(floats, highest);
    }

    Floats scaled(std::size_t row, std::size_t i) const {
        return row < count ? hn::Load(floats, first + row * stride + i) * hn::Set(floats, scale) : hn::Zero(floats);
    }

    // For products that sum over a head's numbers.
    void pair_halves(Matrix& room) const {
        for (std::size_t row = 0; row < count; ++row)
            for (std::size_t i = 0; i < half_head; i += lanes)
                hn::Store(paired(scaled(row, i), scaled(row, half_head + i)), floats, &room[row][i]);
    }

    // For products that sum over the pieces.
    void pair_rows(Matrix& room) const {
        for (std::size_t row = 0; row < count; row += 2)
            for (std::size_t i = 0; i < head_size; i += lanes)
                hn::Store(paired(scaled(row, i), scaled(row + 1, i)), floats, &room[row / 2][i]);
    }
};

// Writes the exponentials of each column's scores in pairs of rows, and gives their sums.
[[gnu::flatten]] void softmax_columns(const Matrix& scores, float scale, const float* highest, Matrix& weights,
                                      float* totals) {
    const std::size_t count = scores.rows();
    for (std::size_t column = 0; column < head_size; column += lanes) {
        const float* const read = &scores[0][column];
        float* const written = &weights[0][column];
        const Floats top = hn::Load(floats, highest + column);
        const auto weight_of = [&](std::size_t row) {
            const Floats below = (hn::Load(floats, read + row * head_size) - top) * hn::Set(floats, scale);
            return hn::FastExpMinusOrZero(floats, below) * hn::Set(floats, top_weight);
        };
        Floats total = hn::Zero(floats);
        for (std::size_t row = 0; row < count; row += 2) {
            const Floats even = weight_of(row);
            const Floats odd = row + 1 < count ? weight_of(row + 1) : hn::Zero(floats);
            hn::Store(paired(even, odd), floats, written + row / 2 * head_size);
            total += even + odd;
        }
        hn::Store(total, floats, totals + column);
    }
}

// Queries go head_size at a time, so that their scores stay in the first cache. Those have a row for each key and a
// lane for each query, so that softmax needs no sum across lanes.
template <bool vnni>
void attend_within(const Matrix& projected, std::size_t start, std::size_t count, Matrix& attended) {
    const std::size_t width = attended.columns();
    Matrix queries(count, half_head);
    Matrix asking(half_head, head_size);
    Matrix keys(count, half_head);
    Matrix values((count + 1) / 2, head_size);
    Matrix scores(count, head_size);
    Matrix weights(values.rows(), head_size);
    std::fill_n(asking[0].data(), half_head * head_size, 0.F);
    for (std::size_t head = 0; head < width; head += head_size) {
        const auto part = [&](std::size_t which) {
            return HeadPart{&projected[start][which * width + head], 3 * width, count};
        };
        const std::array parts{part(0), part(1), part(2)};
        parts[0].pair_halves(queries);
        parts[1].pair_halves(keys);
        parts[2].pair_rows(values);
        const float score_scale = 1 / (parts[0].scale * parts[1].scale * std::sqrt(float{head_size}));

        for (std::size_t first = 0; first < count; first += head_size) {
            const std::size_t block = std::min(head_size, count - first);
            for (std::size_t query = 0; query < block; ++query) {
                const float* const own = queries[first + query].data();
                float* const column = &asking[0][query];
                unrolled<half_head>([&](std::size_t i) { column[i * head_size] = own[i]; });
            }
            HWY_ALIGN_MAX float highest[head_size];
            HWY_ALIGN_MAX float totals[head_size];
            std::ranges::fill(highest, std::numeric_limits<float>::lowest());
            multiply<vnni>(
                count, [cells = keys[0].data()](std::size_t key, std::size_t i) { return cells[key * half_head + i]; },
                asking,
                [&, cells = scores[0].data()](std::size_t key, std::size_t query, Floats sums) {
                    hn::Store(sums, floats, cells + key * head_size + query);
                    hn::Store(hn::Max(sums, hn::Load(floats, highest + query)), floats, highest + query);
                });
            softmax_columns(scores, score_scale, highest, weights, totals);
            for (float& total : totals) total = 1 / (total * parts[2].scale);
            multiply<vnni>(
                block,
                [cells = weights[0].data()](std::size_t query, std::size_t key) {
                    return cells[key * head_size + query];
                },
                values,
                [&, cells = &attended[start + first][head]](std::size_t query, std::size_t i, Floats sums) {
                    hn::Store(sums * hn::Set(floats, totals[query]), floats, cells + query * width + i);
                });
        }
    }
}

Matrix attend(const Matrix& projected, std::span<const std::size_t> lengths) {
    Matrix attended(projected.rows(), projected.columns() / 3);
    const auto within = has_vnni() ? attend_within<true> : attend_within<false>;
    for (std::size_t start = 0; const std::size_t length : lengths)
        within(projected, std::exchange(start, start + length), length, attended);
    return attended;
}

}  // namespace
}  // namespace threadsift::learn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace threadsift::learn {

HWY_EXPORT(attend);
Matrix attend(const Matrix& projected, std::span<const std::size_t> lengths) {
    return HWY_DYNAMIC_DISPATCH(attend)(projected, lengths);
}

}  // namespace threadsift::learn
#endif
