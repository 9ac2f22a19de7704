#include "text/encoder.hpp"

#include <array>
#include <cmath>

#include "core/analysis.hpp"
#include "core/parallel.hpp"
#include "core/resources.hpp"
#include "learn/logistic.hpp"
#include "text/networks.hpp"
#include "text/word_pieces.hpp"

namespace threadsift::text {
namespace {

// As in models/recipes/reader/pieces.py. They stand for no text.
constexpr Piece start_mark{101, 0, 0};
constexpr Piece end_mark{102, 0, 0};
constexpr Piece reply_mark{103, 0, 0};
constexpr std::size_t most_title_pieces = 40;

const WordPieces& word_pieces() {
    static const WordPieces shared(encoder_vocabulary());
    return shared;
}

// Adds as much of the text as fits, and an end mark.
void add_text(std::vector<Piece>& pieces, std::string_view text, std::size_t most, std::uint32_t shift = 0) {
    const std::size_t before = pieces.size();
    for (const auto [id, begin, end] : word_pieces().split(text, std::min(most, default_max_pieces - 1 - before)))
        pieces.push_back({id, begin + shift, end + shift});
    if (pieces.size() > before) pieces.push_back(end_mark);
}

std::vector<Piece> pieces_alone(std::string_view text, std::size_t max_pieces) {
    std::vector pieces{start_mark};
    add_text(pieces, text, std::max<std::size_t>(max_pieces, 2) - 2);
    return pieces;
}

Vector unit_vector(std::span<const float> values) {
    Vector vector(std::from_range, values);
    normalize(vector);
    return vector;
}

std::size_t classes_before(Verdict verdict) {
    std::size_t count = 0;
    for (std::uint8_t each = 0; each < std::to_underlying(verdict); ++each) count += classes_of(Verdict{each}).size();
    return count;
}

}  // namespace

std::string_view encoder_vocabulary() { return *find_resource("models/reader.vocabulary.txt"); }

const std::vector<std::string>& classes_of(Verdict verdict) {
    static const auto classes = reader_facts().at("classes").get<std::vector<std::vector<std::string>>>();
    return classes[std::to_underlying(verdict)];
}

std::span<const float> Verdicts::of(Verdict verdict) const {
    return std::span(logits).subspan(classes_before(verdict), classes_of(verdict).size());
}

std::vector<float> Verdicts::probabilities(Verdict verdict) const {
    std::vector<float> values(std::from_range, of(verdict));
    learn::softmax(values);
    return values;
}

float Verdicts::chance_of_defect() const {
    return std::ranges::fold_left(
        probabilities(Verdict::kind) | std::views::drop(std::to_underlying(Kind::performance)), 0.F, std::plus());
}

float Verdicts::chance_of_danger() const { return probabilities(Verdict::kind)[std::to_underlying(Kind::safety)]; }

const Encoder& Encoder::of(Profile profile) {
    static const Encoder fast(Profile::fast);
    static const Encoder best(Profile::best);
    return profile == Profile::fast ? fast : best;
}

Encoding Encoder::encode(std::string_view text, std::size_t max_pieces) const {
    return run(pieces_alone(text, max_pieces));
}

Encoding Encoder::encode_opening(std::string_view title, std::string_view text, std::size_t max_pieces) const {
    std::vector pieces{start_mark};
    add_text(pieces, title, most_title_pieces);
    add_text(pieces, text, max_pieces - std::min(max_pieces, pieces.size() + 1),
             static_cast<std::uint32_t>(title.size()) + 1);
    return run(pieces);
}

Encoding Encoder::encode_reply(std::string_view text) const {
    std::vector pieces{start_mark, reply_mark};
    add_text(pieces, text, default_max_pieces);
    return run(pieces);
}

Encoding Encoder::run(std::span<const Piece> pieces) const {
    const std::vector ids(std::from_range, pieces | std::views::transform(&Piece::id));
    NetworkOutput output = profile_ == Profile::best ? run_large_network(ids) : run_small_network(ids);
    const auto marks_of = [&](std::size_t piece) {
        const auto own = output.marks[piece];
        return Marks{own[0], own[1], own[2], own[3], own[4], own[bearing_column]};
    };
    Encoding encoding{.verdicts = {std::move(output.verdicts)},
                      .fault = unit_vector(output.fault),
                      .no_piece = marks_of(0),
                      .vector = unit_vector(output.meaning)};
    encoding.pieces.reserve(pieces.size());
    encoding.marks.reserve(pieces.size());
    if (profile_ == Profile::best) encoding.states.reserve(pieces.size() * vector_size);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (pieces[i].id >= start_mark.id && pieces[i].id <= reply_mark.id) continue;
        encoding.pieces.push_back(pieces[i]);
        encoding.marks.push_back(marks_of(i));
        if (profile_ == Profile::best) encoding.states.append_range(output.states[i]);
    }
    return encoding;
}

std::vector<Vector> encode_phrases(std::span<const std::string> texts) {
    constexpr std::size_t together = 20;
    const auto batches = texts | std::views::chunk(together);
    std::vector<Vector> vectors(texts.size());
    parallel_for(batches.size(), [&](std::size_t batch) {
        std::vector<std::int32_t> ids;
        std::vector<std::size_t> lengths;
        for (const std::string& text : batches[batch]) {
            const std::vector<Piece> pieces = pieces_alone(text, default_max_pieces);
            ids.append_range(pieces | std::views::transform(&Piece::id));
            lengths.push_back(pieces.size());
        }
        const learn::Matrix meanings = meanings_of(ids, lengths);
        for (std::size_t i = 0; i < lengths.size(); ++i) vectors[batch * together + i] = unit_vector(meanings[i]);
    });
    return vectors;
}

void normalize(std::span<float> vector) {
    const float length = std::sqrt(dot(vector, vector));
    if (length == 0) return;
    for (float& value : vector) value /= length;
}

}  // namespace threadsift::text
