#include "features/word_vectors.hpp"

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/models.hpp"
#include "core/parallel.hpp"
#include "learn/principal_components.hpp"

namespace threadsift::features {

WordVectors::WordVectors(std::span<const std::string> words, const text::Encoder& encoder) {
    // Steps of this size lose nothing that matters, and halve the file.
    constexpr long step = 8;
    in_dictionary_.resize(words.size());
    const auto encoded = parallel_map(words.size(), [&](std::size_t i) {
        text::Encoding encoding = encoder.encode(words[i]);
        in_dictionary_[i] = encoding.pieces.size() == 1;
        return std::move(encoding.vector);
    });
    centre_.resize(text::vector_size);
    for (const text::Vector& vector : encoded)
        for (std::size_t at = 0; at < vector.size(); ++at) centre_[at] += vector[at] / static_cast<float>(words.size());
    const auto reduced = learn::principal_components(encoded, size);
    for (std::size_t i = 0; i < words.size(); ++i) {
        keys_.push_back({static_cast<std::uint32_t>(hash_word(words[i])),
                         static_cast<std::uint32_t>(hash_word(text::stem(words[i])))});
        const float scale = unit / step / std::sqrt(text::dot(reduced[i], reduced[i]));
        std::ranges::transform(reduced[i], vectors_.emplace_back().begin(), [&](float value) {
            return static_cast<std::int8_t>(std::clamp(std::lround(value * scale) * step, -127L, 127L));
        });
    }
    index();
}

WordVectors::WordVectors(const Json& saved)
    : keys_(unpack<Key>(saved.at("keys"))),
      vectors_(unpack<Vector>(saved.at("vectors"))),
      in_dictionary_(unpack<std::uint8_t>(saved.at("dictionary"))),
      centre_(unpack<float>(saved.at("centre"))) {
    if (keys_.size() != vectors_.size() || keys_.size() != in_dictionary_.size())
        throw Error("the word vectors are damaged; run `threadsift train words` again");
    index();
}

Json WordVectors::save() const {
    return {{"keys", pack(keys_)},
            {"vectors", pack(vectors_)},
            {"dictionary", pack(in_dictionary_)},
            {"centre", pack(centre_)}};
}

void WordVectors::index() {
    for (std::uint32_t rank = 0; rank < keys_.size(); ++rank) {
        by_word_.try_emplace(keys_[rank].word, rank);
        by_stem_.try_emplace(keys_[rank].stem, rank);
    }
}

std::optional<std::uint32_t> WordVectors::exact_rank_of(Hash word) const {
    const auto found = by_word_.find(static_cast<std::uint32_t>(word));
    return found == by_word_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::uint32_t> WordVectors::rank_of(const text::Token& token) const {
    if (const auto rank = exact_rank_of(token.word)) return rank;
    if (const auto found = by_stem_.find(static_cast<std::uint32_t>(token.stem)); found != by_stem_.end())
        return found->second;
    return std::nullopt;
}

bool WordVectors::is_dictionary_word(std::string_view folded) const {
    const auto rank = exact_rank_of(hash_word(folded));
    return rank && in_dictionary_[*rank] != 0;
}

Hash WordVectors::fingerprint() const {
    return hash_bytes({reinterpret_cast<const char*>(vectors_.data()), vectors_.size() * sizeof(Vector)});
}

}  // namespace threadsift::features
