#include "text/networks.hpp"

#include <algorithm>
#include <array>

#include "core/resources.hpp"
#include "learn/logistic.hpp"
#include "learn/tensors.hpp"
#include "text/encoder.hpp"

namespace threadsift::text {
namespace {

using learn::Activation;
using learn::Linear;
using learn::Matrix;
using learn::Norm;
using learn::Tensors;
using Ids = std::span<const std::int32_t>;
using Lengths = std::span<const std::size_t>;

static_assert(default_max_pieces <= learn::most_attended);

Tensors weights_of(Profile profile) {
    return Tensors(*find_resource(fmt::format("models/reader.{}.safetensors", name_of(profile))));
}

void add_to(std::span<float> sums, std::span<const float> values, float factor = 1) {
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += factor * values[i];
}

Matrix zeros(std::size_t rows, std::size_t columns) {
    Matrix matrix(rows, columns);
    std::fill_n(matrix[0].data(), rows * columns, 0.F);
    return matrix;
}

struct Embedding {
    std::span<const std::int8_t> levels;
    std::span<const float> steps;
    std::span<const float> positions;
    std::size_t width = levels.size() / steps.size();

    explicit Embedding(const Tensors& file)
        : levels(file.array<std::int8_t>("words.levels")),
          steps(file.array("words.step")),
          positions(file.array("positions")) {}

    Matrix words(Ids ids) const {
        Matrix vectors(ids.size(), width);
        for (const auto [row, id] : ids | std::views::enumerate) {
            std::ranges::transform(levels.subspan(id * width, width), vectors[row].begin(),
                                   [step = steps[id]](std::int8_t level) { return step * level; });
        }
        return vectors;
    }

    Matrix places(Lengths lengths) const {
        Matrix vectors(std::ranges::fold_left(lengths, 0UZ, std::plus()), width);
        for (float* next = vectors[0].data(); const std::size_t length : lengths)
            next = std::copy_n(positions.begin(), length * width, next);
        return vectors;
    }
};

struct Heads {
    Linear marks;
    Linear verdicts;
    Linear fault;
    std::span<const float> shifts;  // for each kind of product, what is added to each logit

    explicit Heads(const Tensors& file)
        : marks(file.linear("heads.marks")),
          verdicts(file.linear("heads.verdicts")),
          fault(file.linear("heads.fault")),
          shifts(file.array("shifts")) {}

    // The mean of the states, beside their mean by how much each bears on the fault.
    static Matrix pooled(const NetworkOutput& output) {
        const std::size_t count = output.states.rows();
        const std::size_t width = output.states.columns();
        std::vector<float> bearing(count);
        for (std::size_t piece = 0; piece < count; ++piece) bearing[piece] = output.marks[piece][bearing_column];
        learn::softmax(bearing);
        Matrix both = zeros(1, 2 * width);
        for (std::size_t piece = 0; piece < count; ++piece) {
            add_to(both[0].first(width), output.states[piece], 1.F / count);
            add_to(both[0].last(width), output.states[piece], bearing[piece]);
        }
        return both;
    }

    NetworkOutput marked(Matrix states) const {
        Matrix marked = transform(states, marks);
        return {std::move(states), std::move(marked)};
    }

    void conclude(const Matrix& both, NetworkOutput& output) const {
        const std::size_t classes = shifts.size() / classes_of(Verdict::product).size();
        Verdicts found{{std::from_range, transform(both, verdicts)[0].first(classes)}};
        for (const auto [product, share] : found.probabilities(Verdict::product) | std::views::enumerate)
            add_to(found.logits, shifts.subspan(product * classes), share);
        output.verdicts = std::move(found.logits);
        output.fault.assign_range(transform(both, fault)[0]);
    }
};

class LargeNetwork {
public:
    explicit LargeNetwork(const Tensors& file)
        : embedding_(file),
          first_norm_(file.norm("first_norm")),
          heads_(file),
          meaning_change_(file.linear("meaning_change")) {
        const auto name = [&](std::string_view part) { return fmt::format("layers.{}.{}", layers_.size(), part); };
        while (file.has(name("norm.bias"))) {
            layers_.push_back({file.linear(name("project")), file.linear(name("mix")), file.norm(name("mixed_norm")),
                               file.linear(name("widen")), file.linear(name("narrow")), file.norm(name("norm"))});
        }
    }

    Matrix read(Ids ids, Lengths lengths) const {
        Matrix states = embedding_.words(ids);
        add_and_normalize(states, embedding_.places(lengths), first_norm_);
        for (const Layer& layer : layers_) {
            add_and_normalize(states, transform(attend(transform(states, layer.project), lengths), layer.mix),
                              layer.mixed_norm);
            add_and_normalize(states, transform(transform(states, layer.widen), layer.narrow, Activation::gelu),
                              layer.norm);
        }
        return states;
    }

    Matrix meanings(const Matrix& states, Lengths lengths) const {
        Matrix means = zeros(lengths.size(), vector_size);
        for (std::size_t text = 0, piece = 0; text < lengths.size(); ++text)
            for (std::size_t i = 0; i < lengths[text]; ++i) add_to(means[text], states[piece++], 1.F / lengths[text]);
        const Matrix changes = transform(means, meaning_change_);
        for (std::size_t text = 0; text < lengths.size(); ++text) add_to(means[text], changes[text]);
        return means;
    }

    NetworkOutput run(Ids ids) const {
        const std::array lengths{ids.size()};
        NetworkOutput output = heads_.marked(read(ids, lengths));
        heads_.conclude(Heads::pooled(output), output);
        output.meaning.assign_range(meanings(output.states, lengths)[0]);
        return output;
    }

private:
    struct Layer {
        Linear project;
        Linear mix;
        Norm mixed_norm;
        Linear widen;
        Linear narrow;
        Norm norm;
    };

    Embedding embedding_;
    Norm first_norm_;
    std::vector<Layer> layers_;
    Heads heads_;
    Linear meaning_change_;
};

const LargeNetwork& large_network() {
    static const LargeNetwork network(weights_of(Profile::best));
    return network;
}

// `taps` gives what a piece adds to the one `reach` after it, to itself, and to the one `reach` before it. The sum,
// with `shared` added and negatives dropped, is added to `context`.
void convolve(const Matrix& inputs, const Linear& taps, std::size_t reach, std::span<const float> shared,
              Matrix& context) {
    const std::size_t width = context.columns();
    const Matrix parts = transform(inputs, taps);
    const Matrix beyond = zeros(1, width);
    for (std::size_t piece = 0; piece < parts.rows(); ++piece) {
        const auto before = piece >= reach ? parts[piece - reach] : beyond[0];
        const auto own = parts[piece].subspan(width);
        const auto after = piece + reach < parts.rows() ? parts[piece + reach].last(width) : beyond[0];
        const auto sums = context[piece];
        for (std::size_t i = 0; i < width; ++i) sums[i] += std::max(before[i] + own[i] + after[i] + shared[i], 0.F);
    }
}

class SmallNetwork {
public:
    explicit SmallNetwork(const Tensors& file)
        : embedding_(file),
          near_(file.linear("near")),
          further_{file.linear("further.0"), file.linear("further.1")},
          overall_(file.linear("overall")),
          widen_(file.linear("heads.digest.change.0")),
          narrow_(file.linear("heads.digest.change.2")),
          heads_(file) {}

    NetworkOutput run(Ids ids) const {
        const Matrix words = embedding_.words(ids);
        Matrix placed = embedding_.places(std::array{ids.size()});
        for (std::size_t piece = 0; piece < ids.size(); ++piece) add_to(placed[piece], words[piece]);
        Matrix context = zeros(ids.size(), overall_.bias.size());
        Matrix highest = zeros(1, context.columns());
        convolve(placed, near_, 1, highest[0], context);
        for (std::size_t piece = 0; piece < ids.size(); ++piece)
            std::ranges::transform(highest[0], context[piece], highest[0].begin(), std::ranges::max);
        const Matrix overall = transform(highest, overall_);
        for (const auto [depth, taps] : further_ | std::views::enumerate)
            convolve(context, taps, depth + 2, overall[0], context);

        Matrix states(ids.size(), words.columns() + context.columns());
        for (std::size_t piece = 0; piece < ids.size(); ++piece)
            std::ranges::copy(context[piece], std::ranges::copy(words[piece], states[piece].begin()).out);
        NetworkOutput output = heads_.marked(std::move(states));
        Matrix both = Heads::pooled(output);
        add_to(both[0], transform(transform(both, widen_), narrow_, Activation::relu)[0]);
        heads_.conclude(both, output);
        return output;
    }

private:
    Embedding embedding_;
    Linear near_;
    std::array<Linear, 2> further_;
    Linear overall_;
    Linear widen_;
    Linear narrow_;
    Heads heads_;
};

}  // namespace

NetworkOutput run_large_network(Ids ids) { return large_network().run(ids); }

Matrix meanings_of(Ids ids, Lengths lengths) {
    return large_network().meanings(large_network().read(ids, lengths), lengths);
}

NetworkOutput run_small_network(Ids ids) {
    static const SmallNetwork network(weights_of(Profile::fast));
    return network.run(ids);
}

}  // namespace threadsift::text
