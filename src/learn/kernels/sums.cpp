// Sums along a row.
#include <algorithm>
#include <cmath>

#include "learn/kernels.hpp"

#define HWY_TARGET_INCLUDE "learn/kernels/sums.cpp"
#include <hwy/foreach_target.h>
// What uses Highway must follow that.
#include "learn/kernels/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace threadsift::learn::HWY_NAMESPACE {
namespace {

constexpr hn::CappedTag<float, 8> eight;  // so that 256 and 512 bits sum in one order

float dot(std::span<const float> one, std::span<const float> other) {
    const std::size_t size = std::min(one.size(), other.size());
    const std::size_t step = hn::Lanes(eight);
    auto even = hn::Zero(eight);
    auto odd = even;
    std::size_t i = 0;
    for (; i + 2 * step <= size; i += 2 * step) {
        even = hn::MulAdd(hn::LoadU(eight, &one[i]), hn::LoadU(eight, &other[i]), even);
        odd = hn::MulAdd(hn::LoadU(eight, &one[i + step]), hn::LoadU(eight, &other[i + step]), odd);
    }
    float total = hn::ReduceSum(eight, even + odd);
    for (; i < size; ++i) total += one[i] * other[i];
    return total;
}

void add_and_normalize(Matrix& states, const Matrix& change, const Norm& norm) {
    constexpr float least_variance = 1e-12F;
    const std::size_t width = states.columns();
    for (std::size_t row = 0; row < states.rows(); ++row) {
        float* values = states[row].data();
        const float* added = change[row].data();
        auto sums = hn::Zero(eight);
        auto squares = sums;
        for (std::size_t i = 0; i < width; i += 2 * hn::Lanes(eight)) {
            const auto value_at = [&](std::size_t at) {
                return hn::Load(eight, values + at) + hn::Load(eight, added + at);
            };
            const auto one = value_at(i);
            const auto other = value_at(i + hn::Lanes(eight));
            sums += one + other;
            squares += hn::MulAdd(one, one, other * other);
        }
        const float mean = hn::ReduceSum(eight, sums) / width;
        const float variance = std::max(hn::ReduceSum(eight, squares) / width - mean * mean, least_variance);
        const Floats scale = hn::Set(floats, 1 / std::sqrt(variance));
        for (std::size_t i = 0; i < width; i += lanes) {
            const Floats value = hn::Load(floats, values + i) + hn::Load(floats, added + i) - hn::Set(floats, mean);
            hn::Store(hn::MulAdd(value * scale, hn::LoadU(floats, &norm.gain[i]), hn::LoadU(floats, &norm.bias[i])),
                      floats, values + i);
        }
    }
}

}  // namespace
}  // namespace threadsift::learn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace threadsift::learn {

HWY_EXPORT(dot);
float dot(std::span<const float> one, std::span<const float> other) { return HWY_DYNAMIC_DISPATCH(dot)(one, other); }

HWY_EXPORT(add_and_normalize);
void add_and_normalize(Matrix& states, const Matrix& change, const Norm& norm) {
    HWY_DYNAMIC_DISPATCH(add_and_normalize)(states, change, norm);
}

}  // namespace threadsift::learn
#endif
