#include "text/reading.hpp"

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/strings.hpp"
#include "text/characters.hpp"
#include "text/stop_words.hpp"

namespace threadsift::text {
namespace {

std::vector<Passage> read_posts(const Thread& thread) {
    std::vector<Passage> passages;
    passages.reserve(thread.posts.size());
    for (const Post& post : thread.posts) passages.push_back(read_passage(post.text));
    return passages;
}

// Asides become spaces, so that offsets still hold. Code stays, since an error message says what a thread is about.
std::string without_quotes_and_links(const Passage& passage) {
    std::string text(passage.text);
    if (is_placeholder(text)) std::ranges::fill(text, ' ');
    for (const Aside& aside : passage.asides) {
        if (aside.type != Aside::Type::code) std::fill(text.begin() + aside.begin, text.begin() + aside.end, ' ');
    }
    return text;
}

}  // namespace

Reading::Reading(const Thread& thread, const Encoder* encoder, Vector stored)
    : thread(thread),
      encoder(encoder),
      title(read_passage(thread.title)),
      posts(read_posts(thread)),
      vector_(std::move(stored)) {}

bool Reading::is_english() const {
    constexpr std::size_t sample_tokens = 200;
    constexpr std::size_t least_evidence = 3;
    constexpr std::int32_t first_after_latin = 0x370;
    std::size_t words = 0;
    std::size_t english = 0;
    std::size_t foreign = 0;
    std::size_t other_script = 0;
    for (const Passage* passage : {&title, &posts.front()}) {
        for (const Token& token : passage->tokens | std::views::take(sample_tokens)) {
            if (token.kind != TokenKind::word) continue;
            ++words;
            // Words as short as "a", "in" and "was" belong to many languages.
            english += token.stop && token.end - token.begin > 1 ? 1 : 0;
            foreign += is_foreign_stop_word(token.word) ? 1 : 0;
            other_script += character_at(passage->text, token.begin).code >= first_after_latin ? 1 : 0;
        }
    }
    return 2 * other_script <= words && (foreign < least_evidence || foreign <= english);
}

const Encoding& Reading::encoding() const {
    if (encoder == nullptr) throw Error("this model needs the encoder; use --profile best");
    if (!encoding_)
        encoding_ = encoder->encode(without_quotes_and_links(title) + '\n' + without_quotes_and_links(posts.front()));
    return *encoding_;
}

const Vector& Reading::vector() const {
    if (vector_.empty()) vector_ = unpack_vector(pack_vector(encoding().vector));
    return vector_;
}

std::span<const float> Reading::state_of(std::int32_t post, const Token& token) const {
    if (post > 0) return {};
    const std::size_t begin = token.begin + (post == Excerpt::title ? 0 : title.text.size() + 1);
    const std::vector<Piece>& pieces = encoding().pieces;
    const auto piece = std::ranges::upper_bound(pieces, begin, {}, &Piece::end);
    return piece == pieces.end() ? std::span<const float>() : encoding().state_of(piece - pieces.begin());
}

Hash vector_stamp(const Thread& thread) {
    return combine(hash_bytes(thread.title), hash_bytes(thread.posts.front().text));
}

std::string pack_vector(std::span<const float> vector) {
    float largest = 0;
    for (const float value : vector) largest = std::max(largest, std::abs(value));
    std::string packed(vector.size(), '\0');
    if (largest == 0) return packed;
    std::ranges::transform(vector, packed.begin(),
                           [&](float value) { return static_cast<char>(std::lround(127 * value / largest)); });
    return packed;
}

Vector unpack_vector(std::string_view packed) {
    Vector vector(packed.size());
    std::ranges::transform(packed, vector.begin(),
                           [](char byte) { return static_cast<float>(static_cast<signed char>(byte)); });
    normalize(vector);
    return vector;
}

}  // namespace threadsift::text
