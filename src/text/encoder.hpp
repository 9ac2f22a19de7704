// Runs the reader: a network, built into the program, that says in one pass all that is needed of a text. In `best` it
// is a fine-tuned all-MiniLM-L6-v2 with 8-bit weights; in `fast`, a small network that was taught by that one.
// models/recipes/reader fits both, and writes the names of their classes to models/reader.json.
// Each text is read alone, on the calling thread.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/models.hpp"
#include "learn/kernels.hpp"

namespace threadsift::text {

inline constexpr std::size_t vector_size = 384;
inline constexpr std::size_t fault_size = 128;
inline constexpr std::size_t default_max_pieces = 160;

// Of unit length.
using Vector = std::vector<float>;

using learn::dot;

// Scales it to unit length, unless it is zero.
void normalize(std::span<float> vector);

// A WordPiece, and the bytes of the text that it came from.
struct Piece {
    std::int32_t id;
    std::uint32_t begin;
    std::uint32_t end;
};

// The questions that the reader answers, in the order of its output.
enum class Verdict : std::uint8_t { kind, hazard, hurt, symptom, component, product, english };

const std::vector<std::string>& classes_of(Verdict verdict);

// The logits of every class of every verdict.
struct Verdicts {
    std::vector<float> logits;

    std::span<const float> of(Verdict verdict) const;
    std::vector<float> probabilities(Verdict verdict) const;

    // That the text reports one.
    float chance_of_defect() const;
    float chance_of_danger() const;
};

// The logits that a piece starts or ends the words for what fails, and those for how it fails.
struct Marks {
    float subject_first;
    float subject_last;
    float failure_first;
    float failure_last;
    float feature;  // that it is part of a feature's name
    float bearing;  // how much the verdicts rest on it
};

struct Encoding {
    Verdicts verdicts;
    Vector fault;               // texts on the same fault lie close together
    std::vector<Piece> pieces;  // without the start and end marks
    std::vector<Marks> marks;   // of each piece
    Marks no_piece{};           // what a subject must beat

    // These are empty in `fast`.
    Vector vector;              // texts of like meaning lie close together
    std::vector<float> states;  // vector_size numbers for each piece: its meaning in this context

    std::span<const float> state_of(std::size_t piece) const {
        return std::span(states).subspan(piece * vector_size, vector_size);
    }
};

// Safe to use from many threads at once.
class Encoder {
public:
    static const Encoder& of(Profile profile);

    // A query, a phrase or a part of a post.
    Encoding encode(std::string_view text, std::size_t max_pieces = default_max_pieces) const;

    // The pieces' places are those in the title, a line break and the text.
    Encoding encode_opening(std::string_view title, std::string_view text,
                            std::size_t max_pieces = default_max_pieces) const;

    // In a reply, only the writer's own trouble counts as a defect.
    Encoding encode_reply(std::string_view text) const;

private:
    explicit Encoder(Profile profile) : profile_(profile) {}
    Encoding run(std::span<const Piece> pieces) const;

    Profile profile_;
};

// The vector that the reader of `best` gives each text alone. Short ones take half the time this way, on all cores.
std::vector<Vector> encode_phrases(std::span<const std::string> texts);

// The pieces that the reader knows, one a line.
std::string_view encoder_vocabulary();

}  // namespace threadsift::text
