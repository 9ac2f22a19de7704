#include "learn/logistic.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "core/models.hpp"
#include "core/parallel.hpp"
#include "learn/minimize.hpp"
#include "learn/soundness.hpp"

namespace threadsift::learn {
namespace {

// Adds a row's scores, given `width` weights for each column.
void add_scores(std::span<const Cell> row, std::span<const float> weights, std::span<float> scores) {
    const std::size_t width = scores.size();
    if (width == 1) {
        // Four sums, since each addition to one would wait for the last.
        std::array<float, 4> sums{};
        for (; row.size() >= sums.size(); row = row.subspan(sums.size())) {
#pragma GCC unroll 4
            for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += weights[row[i].column] * row[i].value;
        }
        for (const auto [column, value] : row) sums[0] += weights[column] * value;
        scores[0] += (sums[0] + sums[1]) + (sums[2] + sums[3]);
        return;
    }
    for (const auto [column, value] : row) {
        const float* own = weights.data() + column * width;
        for (std::size_t k = 0; k < width; ++k) scores[k] += own[k] * value;
    }
}

void add_gradient(std::span<const Cell> row, std::span<const float> errors, std::span<float> gradient) {
    const std::size_t width = errors.size();
    if (width == 1) {
        const float error = errors[0];
#pragma GCC unroll 4
        for (const auto [column, value] : row) gradient[column] += error * value;
        return;
    }
    for (const auto [column, value] : row) {
        float* own = &gradient[column * width];
        for (std::size_t k = 0; k < width; ++k) own[k] += errors[k] * value;
    }
}

// Rows lie apart in memory, so the processor cannot foresee the next.
void prefetch(std::span<const Cell> row) {
    constexpr std::size_t cells_per_line = 64 / sizeof(Cell);
    for (std::size_t at = 0; at < row.size(); at += cells_per_line) __builtin_prefetch(&row[at]);
}

// The weighted log loss. With over two classes each has weights of its own while fitting, so that the penalty treats
// them alike. The bias is the last column.
struct Loss {
    std::span<const Row> rows;
    std::span<const int> labels;
    const LogisticOptions& options;
    std::size_t classes;
    std::size_t width;

    std::size_t example_of(std::size_t member) const {
        return options.members.empty() ? member : options.members[member];
    }

    template <class T>
    void scale_columns(std::span<T> values) const {
        for (std::size_t k = 0; k < width; ++k) {
            for (std::size_t at = k; const float scale : options.column_scales)
                values[std::exchange(at, at + width)] *= scale;
        }
    }

    double of_part(std::size_t begin, std::size_t end, std::span<const float> weights,
                   std::span<float> gradient) const {
        std::vector<float> scores(classes);
        const auto fitted = std::span(scores).last(width);
        double loss = 0;
        for (std::size_t member = begin; member < end; ++member) {
            const std::size_t i = example_of(member);
            if (member + 1 < end) prefetch(rows[example_of(member + 1)]);
            scores[0] = 0;
            std::ranges::copy(weights.last(width), fitted.begin());
            add_scores(rows[i], weights, fitted);
            for (std::size_t k = 0; k < classes && !options.offsets.empty(); ++k)
                scores[k] += options.offsets[i * classes + k];
            softmax(scores);

            const float weight = options.example_weights.empty() ? 1 : options.example_weights[i];
            loss -= weight * std::log(std::max(scores[labels[i]], 1e-30F));
            scores[labels[i]] -= 1;
            for (float& error : fitted) error *= weight;
            add_gradient(rows[i], fitted, gradient);
            std::ranges::transform(gradient.last(width), fitted, gradient.last(width).begin(), std::plus{});
        }
        return loss;
    }

    double operator()(std::span<const double> x, std::span<double> gradient) const {
        // Parts depend on the data alone, so that sums are the same on any number of cores.
        constexpr std::size_t rows_per_part = 2000;
        const std::size_t count = options.members.empty() ? rows.size() : options.members.size();
        const std::size_t parts = std::clamp<std::size_t>(count / rows_per_part, 1, 4);
        std::vector<float> weights(x.begin(), x.end());
        scale_columns(std::span(weights));
        std::vector<std::vector<float>> gradients(parts);
        const auto losses = parallel_map(parts, [&](std::size_t part) {
            gradients[part].resize(x.size());
            return of_part(count * part / parts, count * (part + 1) / parts, weights, gradients[part]);
        });
        for (const auto& part : gradients) std::ranges::transform(gradient, part, gradient.begin(), std::plus{});
        scale_columns(gradient);

        // The bias is held only enough to keep that of an absent class finite.
        constexpr double bias_penalty = 0.01;
        double loss = std::accumulate(losses.begin(), losses.end(), 0.0);
        for (std::size_t i = 0; i < x.size(); ++i) {
            const double penalty = i + width < x.size() ? 1 / options.c : bias_penalty;
            loss += penalty * x[i] * x[i] / 2;
            gradient[i] += penalty * x[i];
        }
        return loss;
    }
};

}  // namespace

Logistic fit_logistic(std::span<const Row> rows, std::span<const int> labels, std::uint32_t columns,
                      std::uint32_t classes, const LogisticOptions& options) {
    const std::size_t width = classes == 2 ? 1 : classes;
    const Loss loss{rows, labels, options, classes, width};
    auto x = minimize(loss, std::vector<double>((columns + 1) * width), options.max_steps);
    loss.scale_columns(std::span(x));

    Logistic model{.classes = classes};
    for (std::size_t column = 0; column <= columns; ++column) {
        const double* own = &x[column * width];
        for (std::size_t k = 1; k < classes; ++k) {
            (column < columns ? model.weights : model.bias)
                .push_back(static_cast<float>(width == 1 ? own[0] : own[k] - own[0]));
        }
    }
    return model;
}

std::vector<float> Logistic::scores(std::span<const Cell> row) const {
    if (classes > 1) require_columns(row, weights.size() / (classes - 1));
    std::vector<float> scores(classes);
    std::ranges::copy(bias, scores.begin() + 1);
    add_scores(row, weights, std::span(scores).subspan(1));
    return scores;
}

std::vector<float> Logistic::probabilities(std::span<const Cell> row) const {
    std::vector<float> values = scores(row);
    softmax(values);
    return values;
}

Json Logistic::save() const {
    float largest = 1e-6F;
    for (const float weight : weights) largest = std::max(largest, std::abs(weight));
    const float step = largest / 2047;
    std::vector<std::int16_t> steps(weights.size());
    std::ranges::transform(weights, steps.begin(),
                           [&](float weight) { return static_cast<std::int16_t>(std::lround(weight / step)); });
    return {{"classes", classes}, {"step", step}, {"weights", pack(steps)}, {"bias", pack(bias)}};
}

Logistic Logistic::load(const Json& saved) {
    Logistic model{.classes = saved.at("classes"), .bias = unpack<float>(saved.at("bias"))};
    require_sound(model.classes == model.bias.size() + 1);
    const float step = saved.at("step");
    const auto steps = unpack<std::int16_t>(saved.at("weights"));
    model.weights.resize(steps.size());
    std::ranges::transform(steps, model.weights.begin(),
                           [&](std::int16_t count) { return step * static_cast<float>(count); });
    return model;
}

float sigmoid(float score) { return 1 / (1 + std::exp(-score)); }

void softmax(std::span<float> scores) {
    const float highest = std::ranges::max(scores);
    float total = 0;
    for (float& score : scores) total += score = std::exp(score - highest);
    for (float& score : scores) score /= total;
}

int argmax(std::span<const float> values) {
    return static_cast<int>(std::ranges::max_element(values) - values.begin());
}

}  // namespace threadsift::learn
