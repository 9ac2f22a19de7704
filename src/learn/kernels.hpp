// The arithmetic that takes nearly all of a reader's time, on Highway's vectors. General runtimes are much slower
// on networks this small (docs/speed.md), since they pass over each result several times.
//
// Every processor with AVX2 or later gives the same bits: integer sums are exact, and no other sum's order depends on
// the width of a vector.
#pragma once

#include <cstdint>
#include <span>

#include "learn/matrix.hpp"

namespace threadsift::learn {

// Of as many numbers as the shorter has.
float dot(std::span<const float> one, std::span<const float> other);

// A matrix with 7-bit weights, and a bias. With 8 bits, a sum of two products could overflow without VNNI.
struct Linear {
    static constexpr std::size_t panel = 64;  // the outputs are padded to a multiple of this
    static constexpr std::size_t quad = 4;

    std::span<const std::int8_t> weights;  // [outputs / panel][inputs / quad][panel][quad]
    std::span<const float> shrink;         // each input is multiplied by this first; their count divides by 16
    std::span<const float> step;           // for each output: what a weight of 1 stands for,
    std::span<const float> weight_sum;     // the sum of its weights times that,
    std::span<const float> bias;
};

enum class Activation : std::uint8_t { none, relu, gelu };

// The activation is applied to the inputs. Then each row is rounded to 256 levels of its own range, so its result does
// not depend on the other rows.
Matrix transform(const Matrix& inputs, const Linear& linear, Activation activation = Activation::none);

struct Norm {
    std::span<const float> gain;
    std::span<const float> bias;
};

// Adds `change` to `states`, and normalises each row (LayerNorm).
void add_and_normalize(Matrix& states, const Matrix& change, const Norm& norm);

inline constexpr std::size_t head_size = 32;
inline constexpr std::size_t most_attended = 256;

// Self-attention within each of several texts, whose `lengths` are at most most_attended rows. Each row of `projected`
// holds the queries of all heads, then their keys, then their values.
Matrix attend(const Matrix& projected, std::span<const std::size_t> lengths);

}  // namespace threadsift::learn
