#include "text/reading.hpp"

#include <algorithm>
#include <cmath>

#include "core/error.hpp"

namespace threadsift::text {
namespace {

std::vector<Passage> read_posts(const Thread& thread) {
    std::vector<Passage> passages;
    passages.reserve(thread.posts.size());
    for (const Post& post : thread.posts) passages.push_back(read_passage(post.text));
    return passages;
}

std::uint32_t end_of(const Encoding& encoding) { return encoding.pieces.empty() ? 0 : encoding.pieces.back().end; }

// Chosen on the dev splits; docs/speed.md says what it costs. The kernels take six pieces at a time.
std::size_t pieces_worth_reading(const Verdicts& glance) {
    constexpr float possible_danger = 0.03F;
    constexpr float unlikely_defect = 0.3F;
    constexpr std::size_t of_other_talk = 54;
    constexpr std::size_t of_a_report = 102;
    if (glance.chance_of_danger() >= possible_danger) return default_max_pieces;
    return glance.chance_of_defect() < unlikely_defect ? of_other_talk : of_a_report;
}

}  // namespace

Reading::Reading(const Thread& thread, const Encoder* encoder, Vector stored, const SourceTraits* traits)
    : thread(thread),
      encoder(encoder),
      traits(traits),
      title(read_passage(thread.title)),
      posts(read_posts(thread)),
      vector_(std::move(stored)) {}

std::string Reading::own_text(std::int32_t post) const {
    const Passage& written = passage(post);
    std::string text(written.text);
    if (is_placeholder(text)) std::ranges::fill(text, ' ');
    if (traits != nullptr) traits->blank_boilerplate(text, post == Excerpt::title);
    for (const Aside& aside : written.asides) {
        // Code stays, since an error message says what a thread is about.
        if (aside.type != Aside::Type::code) std::fill(text.begin() + aside.begin, text.begin() + aside.end, ' ');
    }
    return text;
}

const Reading::Glance& Reading::glance() const {
    if (glance_) return *glance_;
    Encoding read = Encoder::of(Profile::fast).encode_opening(own_text(Excerpt::title), own_text(0));
    glance_ = {
        .is_english = read.pieces.empty() || read.verdicts.probabilities(Verdict::english)[1] >= decision_threshold,
        .end = end_of(read),
        .verdicts = read.verdicts};
    if (encoder == nullptr) encoding_ = std::move(read);
    return *glance_;
}

const Encoding& Reading::encoding() const {
    const Glance& first = glance();
    if (encoding_) return *encoding_;
    encoding_ = reader().encode_opening(own_text(Excerpt::title), own_text(0),
                                        encoder != nullptr ? pieces_worth_reading(first.verdicts) : default_max_pieces);
    if (end_of(*encoding_) < first.end) {
        // The small reader has seen more of the text, so its verdicts count too.
        constexpr float small_readers_share = 0.3F;
        for (const auto [own, other] : std::views::zip(encoding_->verdicts.logits, first.verdicts.logits))
            own = std::lerp(own, other, small_readers_share);
    }
    return *encoding_;
}

bool Reading::is_in_opening(const Token& token) const { return token.begin + title.text.size() + 1 < glance().end; }

const Vector& Reading::vector() const {
    if (encoder == nullptr) throw Error("this model is for the best profile; use --profile best");
    if (vector_.empty()) vector_ = unpack_vector(pack_vector(encoding().vector));
    return vector_;
}

std::optional<std::size_t> Reading::piece_of(std::int32_t post, const Token& token) const {
    if (post > 0) return std::nullopt;
    const std::size_t shift = post == Excerpt::title ? 0 : title.text.size() + 1;
    const std::vector<Piece>& pieces = encoding().pieces;
    const auto piece = std::ranges::upper_bound(pieces, token.begin + shift, {}, &Piece::end);
    if (piece == pieces.end() || piece->begin >= token.end + shift) return std::nullopt;
    return piece - pieces.begin();
}

Hash vector_stamp(const Thread& thread) {
    return combine(combine(hash_bytes(thread.title), hash_bytes(thread.posts.front().text)),
                   reader_stamp(Profile::best));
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
