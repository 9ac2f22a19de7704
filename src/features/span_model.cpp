#include "features/span_model.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <ankerl/unordered_dense.h>

#include "core/error.hpp"
#include "core/progress.hpp"
#include "learn/sampling.hpp"

namespace threadsift::features {
namespace {

using Roles = SpanModel::Roles;
enum Role : std::uint8_t { inside, first, last, only };

constexpr float stored_scale = 32;  // weights of cues are saved as whole numbers of 1/32
constexpr float meaning_scale = 1 / WordVectors::unit;

constexpr float cue_rate = 0.045F;
constexpr float meaning_rate = 0.15F;
constexpr float caution = 1;  // AdaGrad's starting sum, which keeps rare cues small
// Hiding what a word is teaches the model to find parts that no training thread named.
constexpr double word_dropout = 0.65;
constexpr std::size_t cues_of_identity = 5;  // a word's first cues

void add(Roles& sum, const Roles& other, float times = 1) {
    for (std::size_t role = 0; role < sum.size(); ++role) sum[role] += other[role] * times;
}

Roles weigh_meaning(std::span<const std::int8_t> meaning, std::span<const Roles> weights) {
    std::array<Roles, 4> sums{};  // four sums at once keep the processor busy
    for (std::size_t i = 0; i < std::min(meaning.size(), weights.size()); i += sums.size())
        for (std::size_t lane = 0; lane < sums.size(); ++lane) add(sums[lane], weights[i + lane], meaning[i + lane]);
    Roles total{};
    for (const Roles& sum : sums) add(total, sum, meaning_scale);
    return total;
}

float score_of_words(const Lattice::Span& span, std::span<const Roles> words) {
    float score = words[span.first][first] + words[span.last - 1][last];
    for (std::uint32_t word = span.first; word < span.last; ++word) score += words[word][inside];
    return span.last - span.first == 1 ? score + words[span.first][only] : score;
}

// The spans that stand for the labels. Of two that overlap, the longer wins. The "brake" of "brake pads" is left out
// where "brake" also stands alone.
std::vector<float> labelled_spans(const Example& example) {
    const Lattice& lattice = example.lattice;
    const auto is_cut_short = [&](const Lattice::Span& span) { return lattice.words[span.last - 1].noun_follows; };
    std::vector<const Lattice::Span*> matches;
    for (const Lattice::Span& span : lattice.spans)
        if (std::ranges::contains(example.phrases, span.phrase)) matches.push_back(&span);
    std::ranges::stable_sort(matches, std::greater(), [](const auto* span) { return span->last - span->first; });
    std::vector<float> truth(lattice.spans.size());
    std::vector<char> taken(lattice.words.size());
    for (const Lattice::Span* span : matches) {
        const auto words = std::span(taken).subspan(span->first, span->last - span->first);
        const auto is_better = [&](const auto* other) {
            return other->phrase == span->phrase && !is_cut_short(*other);
        };
        if (std::ranges::contains(words, 1) || (is_cut_short(*span) && std::ranges::any_of(matches, is_better)))
            continue;
        std::ranges::fill(words, 1);
        truth[span - lattice.spans.data()] = 1;
    }
    return truth;
}

void for_each_cue(const Lattice& lattice, const auto& visit) {
    for (const Lattice::Word& word : lattice.words) std::ranges::for_each(word.cues, visit);
    for (const Lattice::Span& span : lattice.spans) std::ranges::for_each(span.cues, visit);
}

// AdaGrad.
struct Learned {
    Roles weights{};
    Roles squares{caution, caution, caution, caution};

    void step(const Roles& gradient, float rate) {
        for (std::size_t role = 0; role < gradient.size(); ++role) {
            squares[role] += gradient[role] * gradient[role];
            weights[role] += rate * gradient[role] / std::sqrt(squares[role]);
        }
    }
};

// An example as training reads it again and again.
struct Lesson {
    const Lattice* lattice;
    std::vector<float> truth;
    std::vector<float> offsets;          // the scores of the model that training starts from
    std::vector<std::uint32_t> columns;  // of each cue, in the order of for_each_cue; 0 for one without a weight
};

struct Trainer {
    std::vector<Learned> cues;
    std::vector<Learned> meanings;
    std::vector<Roles> by_meaning;
    learn::Random random;

    void learn(const Lesson& lesson, float pace) {
        constexpr std::size_t word_cues = std::tuple_size_v<decltype(Lattice::Word::cues)>;
        constexpr std::size_t span_cues = std::tuple_size_v<decltype(Lattice::Span::cues)>;
        constexpr float negligible = 0.004F;
        const Lattice& lattice = *lesson.lattice;
        std::vector<std::uint32_t> columns = lesson.columns;
        const auto of_word = [&](std::size_t i) { return std::span(columns).subspan(i * word_cues, word_cues); };
        const auto of_span = [&](std::size_t i) {
            return std::span(columns).subspan(lattice.words.size() * word_cues + i * span_cues, span_cues);
        };

        const Hash salt = random.next();
        const auto is_hidden = [&](std::size_t word) {
            return combine(salt, lattice.words[word].token.stem) % 1024 < word_dropout * 1024;
        };
        std::vector<Roles> words(lattice.words.size());
        for (std::size_t i = 0; i < words.size(); ++i) {
            if (is_hidden(i)) std::ranges::fill(of_word(i).first(cues_of_identity), 0);
            words[i] = weigh_meaning(lattice.meaning_of(i), by_meaning);
            for (const std::uint32_t column : of_word(i)) add(words[i], cues[column].weights);
        }
        std::vector<float> scores = lesson.offsets;
        for (std::size_t i = 0; i < scores.size(); ++i) {
            if (is_hidden(lattice.spans[i].last - 1)) of_span(i)[0] = of_span(i)[5] = of_span(i)[6] = 0;
            scores[i] += score_of_words(lattice.spans[i], words);
            for (const std::uint32_t column : of_span(i)) scores[i] += cues[column].weights[inside];
        }

        const auto step = [&](std::span<const std::uint32_t> chosen, const Roles& gradient) {
            for (const std::uint32_t column : chosen)
                if (column != 0) cues[column].step(gradient, cue_rate * pace);
        };
        const auto probabilities = span_probabilities(lattice, scores);
        std::vector<Roles> gradients(words.size());
        for (std::size_t i = 0; i < scores.size(); ++i) {
            const Lattice::Span& span = lattice.spans[i];
            const float error = lesson.truth[i] - probabilities[i];
            if (std::abs(error) > negligible) step(of_span(i), {error});
            gradients[span.first][first] += error;
            gradients[span.last - 1][last] += error;
            for (std::uint32_t word = span.first; word < span.last; ++word) gradients[word][inside] += error;
            if (span.last - span.first == 1) gradients[span.first][only] += error;
        }
        std::vector<Roles> of_meanings(meanings.size());
        for (std::size_t i = 0; i < words.size(); ++i) {
            if (std::ranges::all_of(gradients[i], [](float value) { return std::abs(value) <= negligible; })) continue;
            step(of_word(i), gradients[i]);
            const auto meaning = lattice.meaning_of(i);
            for (std::size_t at = 0; at < meaning.size(); ++at)
                add(of_meanings[at], gradients[i], meaning[at] * meaning_scale);
        }
        for (std::size_t at = 0; at < meanings.size(); ++at) {
            meanings[at].step(of_meanings[at], meaning_rate * pace);
            by_meaning[at] = meanings[at].weights;
        }
    }
};

}  // namespace

std::vector<float> span_probabilities(const Lattice& lattice, std::span<const float> scores) {
    // growth[i] is the forward sum after word i over the one before it. Ratios cannot overflow, as the sums would.
    constexpr float highest_score = 60;
    std::vector<double> growth(lattice.words.size(), 1);
    std::vector<double> shares(scores.size());
    for (std::size_t i = 0; i < scores.size(); ++i) {
        const Lattice::Span& span = lattice.spans[i];
        shares[i] = std::exp(std::min(scores[i], highest_score));
        for (std::uint32_t word = span.first; word + 1 < span.last; ++word) shares[i] /= growth[word];
        growth[span.last - 1] += shares[i];
    }
    std::vector<double> free(lattice.words.size() + 1);  // the probability that no span crosses into word i
    free.back() = 1;
    std::vector<float> probabilities(scores.size());
    for (std::size_t end = lattice.words.size(), i = scores.size(); end > 0; --end) {
        const double unit = free[end] / growth[end - 1];
        free[end - 1] += unit;
        for (; i > 0 && lattice.spans[i - 1].last == end; --i) {
            probabilities[i - 1] = static_cast<float>(unit * shares[i - 1]);
            free[lattice.spans[i - 1].first] += unit * shares[i - 1];
        }
    }
    return probabilities;
}

SpanModel::SpanModel(const Json& saved) : by_meaning_(unpack<Roles>(saved.at("meanings"))) {
    const auto cues = unpack<std::uint32_t>(saved.at("cues"));
    const auto weights = unpack<std::array<std::int8_t, 4>>(saved.at("weights"));
    if (cues.size() != weights.size() || by_meaning_.size() % 4 != 0)
        throw Error("the model of features is damaged; run `threadsift train features` again");
    std::vector<Table::Entry> entries;
    entries.reserve(cues.size());
    for (std::size_t i = 0; i < cues.size(); ++i)
        std::ranges::transform(weights[i], entries.emplace_back(cues[i]).weights.begin(),
                               [](float weight) { return weight / stored_scale; });
    by_cue_ = Table(entries);
}

Json SpanModel::save() const {
    std::vector<std::uint32_t> cues;
    std::vector<std::array<std::int8_t, 4>> weights;
    for (const auto& [cue, roles] : by_cue_.entries()) {
        std::array<std::int8_t, 4> stored{};
        std::ranges::transform(roles, stored.begin(), [](float weight) {
            return static_cast<std::int8_t>(std::clamp(std::lround(weight * stored_scale), -127L, 127L));
        });
        if (std::ranges::all_of(stored, [](int weight) { return std::abs(weight) <= 1; })) continue;
        cues.push_back(cue);
        weights.push_back(stored);
    }
    return {{"cues", pack(cues)}, {"weights", pack(weights)}, {"meanings", pack(by_meaning_)}};
}

std::vector<float> SpanModel::scores(const Lattice& lattice) const {
    std::vector<Roles> words(lattice.words.size());
    for (std::size_t i = 0; i < words.size(); ++i) {
        by_cue_.prefetch(lattice.words[i].cues);
        words[i] = weigh_meaning(lattice.meaning_of(i), by_meaning_);
        for (const std::uint32_t cue : lattice.words[i].cues) add(words[i], by_cue_[cue]);
    }
    std::vector<float> scores;
    scores.reserve(lattice.spans.size());
    for (const Lattice::Span& span : lattice.spans) {
        by_cue_.prefetch(lattice.spans[std::min(scores.size() + 2, lattice.spans.size() - 1)].cues);
        float& score = scores.emplace_back(score_of_words(span, words));
        for (const std::uint32_t cue : span.cues) score += by_cue_[cue][inside];
    }
    return scores;
}

SpanModel SpanModel::fitted(std::span<const Example* const> examples, const SpanOptions& options) const {
    struct Use {
        std::uint32_t threads = 0;
        std::uint32_t column = 0;
        const Example* newest = nullptr;
    };
    ankerl::unordered_dense::map<std::uint32_t, Use> uses;
    std::uint32_t columns = 1;
    for (const Example* example : examples) {
        for_each_cue(example->lattice, [&](std::uint32_t cue) {
            Use& use = uses[cue];
            if (std::exchange(use.newest, example) != example && ++use.threads == options.min_threads)
                use.column = columns++;
        });
    }
    std::vector<Lesson> lessons;
    std::size_t width = 0;
    for (const Example* example : examples) {
        Lesson& lesson = lessons.emplace_back(&example->lattice, labelled_spans(*example), scores(example->lattice));
        for_each_cue(example->lattice, [&](std::uint32_t cue) { lesson.columns.push_back(uses[cue].column); });
        width = example->lattice.width;
    }

    // Few examples need more passes for the same number of steps.
    const int epochs = std::clamp(static_cast<int>(30'000 / (examples.size() + 1)), 4, 20);
    Trainer trainer{std::vector<Learned>(columns), std::vector<Learned>(width), std::vector<Roles>(width),
                    learn::Random(options.seed)};
    for (int epoch = 0; epoch < epochs; ++epoch) {
        throw_if_interrupted();
        trainer.random.shuffle(lessons);
        for (const Lesson& lesson : lessons) trainer.learn(lesson, epoch + 1 < epochs ? 1 : 0.5F);
    }

    std::vector entries(std::from_range, by_cue_.entries());  // a later one replaces an earlier one
    for (const auto& [cue, use] : uses)
        if (use.column != 0) add(entries.emplace_back(cue, by_cue_[cue]).weights, trainer.cues[use.column].weights);
    SpanModel model = *this;
    model.by_cue_ = Table(entries);
    model.by_meaning_.resize(std::max(width, by_meaning_.size()));
    for (std::size_t at = 0; at < width; ++at) add(model.by_meaning_[at], trainer.by_meaning[at]);
    return model;
}

}  // namespace threadsift::features
