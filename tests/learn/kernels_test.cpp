// Each kernel beside its formula in doubles, with each instruction set that this processor has.
#include "learn/kernels.hpp"

#include <cmath>
#include <numeric>
#include <random>

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "learn/selection.hpp"

namespace threadsift::learn {
namespace {

using Numbers = std::vector<float>;

// They lie on both sides of the sizes of a tile, a vector and a block of queries.
constexpr std::array<std::size_t, 6> row_counts{1, 5, 7, 17, 32, 70};

Numbers random_numbers(std::size_t count, float spread = 1) {
    static std::mt19937 random(5);
    Numbers numbers(count);
    std::ranges::generate(numbers, [&] { return std::uniform_real_distribution(-spread, spread)(random); });
    return numbers;
}

Matrix matrix_of(const Numbers& cells, std::size_t columns) {
    Matrix matrix(cells.size() / columns, columns);
    std::ranges::copy(cells, matrix[0].data());
    return matrix;
}

Numbers cells_of(const Matrix& matrix) {
    return {matrix[0].data(), matrix[0].data() + matrix.rows() * matrix.columns()};
}

void expect_on_every_processor(const std::function<Numbers()>& kernel, const std::vector<double>& expected,
                               double tolerance) {
    std::map<std::int64_t, Numbers> results;
    const std::int64_t supported = hwy::SupportedTargets();
    for (const std::int64_t target : {HWY_AVX3, HWY_AVX2, HWY_SSE2, HWY_NEON}) {
        if ((supported & target) == 0) continue;
        hwy::SetSupportedTargetsForTest(target);
        results[target] = kernel();
    }
    hwy::SetSupportedTargetsForTest(0);
    ASSERT_FALSE(results.empty());
    for (const auto& [target, result] : results) {
        ASSERT_EQ(result.size(), expected.size());
        for (std::size_t i = 0; i < result.size(); ++i)
            ASSERT_NEAR(result[i], expected[i], tolerance) << hwy::TargetName(target) << " at " << i;
    }
    if (results.contains(HWY_AVX3)) {
        EXPECT_EQ(results[HWY_AVX3], results[HWY_AVX2]);
    }
}

struct PlainLinear {
    static constexpr std::size_t inputs = 48;
    static constexpr std::size_t outputs = 2 * Linear::panel;

    Numbers levels;  // [outputs][inputs]
    Numbers shrink = random_numbers(inputs);
    Numbers step = random_numbers(outputs, 0.002F);
    Numbers bias = random_numbers(outputs);
    Numbers weight_sum = Numbers(outputs);
    std::vector<std::int8_t> weights;

    explicit PlainLinear(Numbers near) : levels(std::move(near)) {
        for (float& level : levels) level = std::round(level);
        for (std::size_t panel = 0; panel < outputs; panel += Linear::panel) {
            for (std::size_t quad = 0; quad < inputs; quad += Linear::quad) {
                for (std::size_t output = panel; output < panel + Linear::panel; ++output) {
                    for (const float level : std::span(levels).subspan(output * inputs + quad, Linear::quad)) {
                        weights.push_back(static_cast<std::int8_t>(level));
                        weight_sum[output] += level * step[output];
                    }
                }
            }
        }
    }

    void expect(const Numbers& cells, Activation activation, double (*plain)(double), double tolerance) const {
        std::vector<double> expected;
        for (const auto row : cells | std::views::chunk(inputs)) {
            for (std::size_t output = 0; output < outputs; ++output) {
                double sum = 0;
                for (std::size_t i = 0; i < inputs; ++i) sum += plain(row[i]) * shrink[i] * levels[output * inputs + i];
                expected.push_back(sum * step[output] + bias[output]);
            }
        }
        const Linear linear{weights, shrink, step, weight_sum, bias};
        expect_on_every_processor([&] { return cells_of(transform(matrix_of(cells, inputs), linear, activation)); },
                                  expected, tolerance);
    }
};

TEST(Kernels, TransformIsTheProductButForRounding) {
    const PlainLinear linear(random_numbers(PlainLinear::outputs * PlainLinear::inputs, 64));
    for (const std::size_t rows : row_counts) {
        const Numbers cells = random_numbers(rows * PlainLinear::inputs, 6);
        linear.expect(cells, Activation::none, [](double x) { return x; }, 0.03);
        linear.expect(cells, Activation::relu, [](double x) { return std::max(x, 0.); }, 0.03);
        linear.expect(cells, Activation::gelu, [](double x) { return x * std::erfc(-x / std::sqrt(2)) / 2; }, 0.03);
    }
}

TEST(Kernels, TheLargestProductsDoNotOverflowAndAnEvenRowIsExact) {
    for (const float level : {64.F, -64.F}) {
        PlainLinear linear(Numbers(PlainLinear::outputs * PlainLinear::inputs, level));
        std::ranges::fill(linear.shrink, 1.F);
        Numbers cells(2 * PlainLinear::inputs, 1);
        cells.front() = 0;
        linear.expect(cells, Activation::none, [](double x) { return x; }, 1e-4);
    }
}

TEST(Kernels, AttendIsSoftmaxOverTheKeys) {
    constexpr std::size_t width = 2 * head_size;
    for (const std::size_t rows : row_counts) {
        // The larger scores would overflow a bare exponential.
        const Numbers cells = random_numbers(rows * 3 * width, rows % 2 == 0 ? 2 : 12);
        std::vector<double> expected;
        for (std::size_t query = 0; query < rows; ++query) {
            for (std::size_t head = 0; head < width; head += head_size) {
                const float* asking = &cells[query * 3 * width + head];
                std::array<double, head_size> sums{};
                double total = 0;
                for (std::size_t key = 0; key < rows; ++key) {
                    const float* own = &cells[key * 3 * width + width + head];
                    const double weight =
                        std::exp(std::inner_product(asking, asking + head_size, own, 0.) / std::sqrt(head_size));
                    for (std::size_t i = 0; i < head_size; ++i) sums[i] += weight * own[width + i];
                    total += weight;
                }
                for (const double sum : sums) expected.push_back(sum / total);
            }
        }
        expect_on_every_processor([&] { return cells_of(attend(matrix_of(cells, 3 * width), std::array{rows})); },
                                  expected, rows % 2 == 0 ? 0.005 : 0.5);
    }
}

TEST(Kernels, AddAndNormalizeIsLayerNorm) {
    constexpr std::size_t width = 48;
    const Numbers states = random_numbers(3 * width, 5);
    const Numbers change = random_numbers(3 * width);
    const Numbers gain = random_numbers(width);
    const Numbers bias = random_numbers(width);
    std::vector<double> expected;
    for (const auto row : std::views::zip_transform(std::plus<double>(), states, change) | std::views::chunk(width)) {
        const double mean = std::ranges::fold_left(row, 0., std::plus()) / width;
        double variance = 0;
        for (const double value : row) variance += std::pow(value - mean, 2) / width;
        for (std::size_t i = 0; i < width; ++i)
            expected.push_back((row[i] - mean) / std::sqrt(variance) * gain[i] + bias[i]);
    }
    const auto normalized = [&] {
        Matrix matrix = matrix_of(states, width);
        add_and_normalize(matrix, matrix_of(change, width), {gain, bias});
        return cells_of(matrix);
    };
    expect_on_every_processor(normalized, expected, 1e-5);
}

TEST(Kernels, PlacesReachingAreThoseOfAPlainLoop) {
    const Numbers values = random_numbers(203);
    for (const float least : {-1.F, 0.F, values[7], values.back(), 2.F}) {
        std::vector<double> expected;
        for (const auto [place, value] : values | std::views::enumerate)
            if (value >= least) expected.push_back(static_cast<double>(place));
        const auto found = [&] {
            std::vector<std::int32_t> places(values.size());
            places.resize(places_reaching(values, least, places));
            return Numbers(std::from_range, places);
        };
        expect_on_every_processor(found, expected, 0);
    }
}

TEST(Kernels, DotTakesAsManyNumbersAsTheShorterHas) {
    const Numbers longer = random_numbers(140);
    for (const std::size_t size : {0, 3, 16, 31, 131}) {
        const Numbers shorter = random_numbers(size);
        expect_on_every_processor([&] { return Numbers{dot(longer, shorter)}; },
                                  {std::inner_product(shorter.begin(), shorter.end(), longer.begin(), 0.)}, 1e-5);
    }
}

}  // namespace
}  // namespace threadsift::learn
