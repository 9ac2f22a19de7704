#include "learn/lda.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/models.hpp"
#include "core/parallel.hpp"
#include "core/progress.hpp"
#include "learn/sampling.hpp"
#include "learn/soundness.hpp"

namespace threadsift::learn {
namespace {

// Four topics at a time: the width that every processor has, so that all draw the same samples.
constexpr std::size_t lanes = 4;
using Floats [[gnu::vector_size(lanes * sizeof(float))]] = float;
using Integers [[gnu::vector_size(lanes * sizeof(int))]] = int;

constexpr int inference_rounds = 12;
// Under a small beta a word can hardly enter a topic that lacks it, so early sweeps take a larger one: by this factor
// to the power of the share of all sweeps that are left before the averaging starts.
constexpr float annealing = 160;

float& at(Floats* groups, std::size_t topic) { return reinterpret_cast<float*>(groups)[topic]; }

// Counts are floats, which are exact up to 16 million; only a topic's size can pass that.
class Sampler {
public:
    Sampler(std::span<const Document> documents, std::uint32_t words, const LdaOptions& options)
        : documents_(documents),
          options_(options),
          groups_((options.topics + lanes - 1) / lanes),
          beta_(options.beta),
          words_(static_cast<float>(words)),
          word_counts_(words * groups_),
          sizes_(options.topics),
          document_counts_(options.topics),
          weights_(groups_),
          sums_(groups_),
          random_(options.seed) {
        // Each word's first topic is drawn given the words before it.
        for (const Document& document : documents) {
            start_document({});
            for (const std::uint32_t word : document) move(word, assigned_.emplace_back(draw(word)), 1);
        }
    }

    float& count(std::uint32_t word, std::uint32_t topic) { return at(&word_counts_[word * groups_], topic); }

    void sweep(float beta) {
        beta_ = beta;
        std::uint32_t* topic = assigned_.data();
        for (const Document& document : documents_) {
            start_document({topic, document.size()});
            for (const std::uint32_t word : document) {
                move(word, *topic, -1);
                *topic = draw(word);
                move(word, *topic++, 1);
            }
        }
    }

private:
    void start_document(std::span<const std::uint32_t> topics) {
        std::ranges::fill(document_counts_, 0);
        for (const std::uint32_t topic : topics) ++document_counts_[topic];
        for (std::uint32_t topic = 0; topic < options_.topics; ++topic) reweigh(topic);
    }

    void reweigh(std::uint32_t topic) {
        at(weights_.data(), topic) = (static_cast<float>(document_counts_[topic]) + options_.alpha) /
                                     (static_cast<float>(sizes_[topic]) + beta_ * words_);
    }

    void move(std::uint32_t word, std::uint32_t topic, int change) {
        count(word, topic) += static_cast<float>(change);
        document_counts_[topic] += change;
        sizes_[topic] += change;
        reweigh(topic);
    }

    // Each lane keeps its own running sum. The draw picks a lane and then a place in it, without a branch.
    std::uint32_t draw(std::uint32_t word) {
        const Floats* counts = &word_counts_[word * groups_];
        Floats sum{};
        for (std::size_t g = 0; g < groups_; ++g) sums_[g] = sum += (counts[g] + beta_) * weights_[g];
        const Floats starts{0, sum[0], sum[0] + sum[1], sum[0] + sum[1] + sum[2]};
        const Floats target = static_cast<float>(random_.uniform()) * (starts[3] + sum[3]) - starts;

        Integers passed{};
        for (std::size_t g = 0; g + 1 < groups_; ++g) passed -= sums_[g] <= target;
        const Integers reached = target > 0;
        const int lane = -(reached[1] + reached[2] + reached[3]);
        // Rounding can carry the target into the padding after the last topic.
        return std::min<std::uint32_t>(passed[lane] * lanes + lane, options_.topics - 1);
    }

    std::span<const Document> documents_;
    LdaOptions options_;
    std::size_t groups_;
    float beta_;
    float words_;
    std::vector<std::uint32_t> assigned_;
    std::vector<Floats> word_counts_;
    std::vector<std::int64_t> sizes_;
    std::vector<int> document_counts_;
    std::vector<Floats> weights_;  // the part of each topic's probability that is the same for every word
    std::vector<Floats> sums_;
    Random random_;
};

void normalize(std::span<float> values) {
    const float total = std::accumulate(values.begin(), values.end(), 0.0F);
    for (float& value : values) value /= total;
}

}  // namespace

Lda::Lda(std::span<const Document> documents, std::uint32_t words, const LdaOptions& options)
    : topics_(options.topics), alpha_(options.alpha) {
    Sampler sampler(documents, words, options);
    const int averaged = std::max(1, options.sweeps / 3);
    likelihoods_.assign(std::size_t{words} * topics_, options.beta);
    for (int left = options.sweeps; left > 0; --left) {
        throw_if_interrupted();
        const float heat = static_cast<float>(std::max(0, left - averaged)) / static_cast<float>(options.sweeps);
        sampler.sweep(options.beta * std::pow(annealing, heat));
        if (left > averaged) continue;
        for (std::uint32_t word = 0; word < words; ++word) {
            for (std::uint32_t topic = 0; topic < topics_; ++topic)
                likelihoods_[std::size_t{word} * topics_ + topic] += sampler.count(word, topic) / averaged;
        }
    }
    std::vector<double> sizes(topics_);
    for (std::size_t i = 0; i < likelihoods_.size(); ++i) sizes[i % topics_] += likelihoods_[i];
    sizes_.assign(sizes.begin(), sizes.end());
    for (std::size_t i = 0; i < likelihoods_.size(); ++i) likelihoods_[i] /= sizes_[i % topics_];
}

Lda::Lda(const Json& saved)
    : topics_(saved.at("topics")),
      alpha_(saved.at("alpha")),
      likelihoods_(unpack<float>(saved.at("likelihoods"))),
      sizes_(unpack<float>(saved.at("sizes"))) {
    require_sound(sizes_.size() == topics_);
}

std::span<const float> Lda::likelihoods(std::uint32_t word) const {
    require_sound((std::size_t{word} + 1) * topics_ <= likelihoods_.size());
    return std::span(likelihoods_).subspan(std::size_t{word} * topics_, topics_);
}

Json Lda::save() const {
    return {{"topics", topics_}, {"alpha", alpha_}, {"likelihoods", pack(likelihoods_)}, {"sizes", pack(sizes_)}};
}

std::vector<float> Lda::topics_of_word(std::uint32_t word) const {
    std::vector<float> shares(topics_);
    std::ranges::transform(likelihoods(word), sizes_, shares.begin(), std::multiplies{});
    normalize(shares);
    return shares;
}

std::vector<float> Lda::topics_of(std::span<const std::uint32_t> document) const {
    std::vector<float> shares(topics_, 1);
    std::vector<float> pull(topics_);
    for (int round = 0; round < inference_rounds; ++round) {
        std::ranges::fill(pull, 0);
        for (const std::uint32_t word : document) {
            const auto own = likelihoods(word);
            const float scale = 1 / std::inner_product(own.begin(), own.end(), shares.begin(), 0.0F);
            for (std::uint32_t k = 0; k < topics_; ++k) pull[k] += own[k] * scale;
        }
        for (std::uint32_t k = 0; k < topics_; ++k) shares[k] = alpha_ + shares[k] * pull[k];
    }
    normalize(shares);
    return shares;
}

double Lda::perplexity(std::span<const Document> documents) const {
    double surprise = 0;
    std::size_t words = 0;
    for (const Document& document : documents) {
        const auto shares = topics_of(Document(std::from_range, document | std::views::stride(2)));
        for (std::size_t i = 1; i < document.size(); i += 2, ++words) {
            surprise -=
                std::log(std::inner_product(shares.begin(), shares.end(), likelihoods(document[i]).begin(), 0.0));
        }
    }
    return std::exp(surprise / std::max<std::size_t>(words, 1));
}

std::uint32_t choose_topics(std::span<const Document> documents, std::uint32_t words,
                            std::span<const std::uint32_t> choices, const LdaOptions& options) {
    constexpr std::size_t held_out_every = 10;
    std::vector<Document> fitted;
    std::vector<Document> held_out;
    for (std::size_t i = 0; i < documents.size(); ++i) (i % held_out_every ? fitted : held_out).push_back(documents[i]);
    const auto perplexities = parallel_map(choices.size(), [&](std::size_t choice) {
        LdaOptions tried = options;
        tried.topics = choices[choice];
        return Lda(fitted, words, tried).perplexity(held_out);
    });
    return choices[std::ranges::min_element(perplexities) - perplexities.begin()];
}

}  // namespace threadsift::learn
