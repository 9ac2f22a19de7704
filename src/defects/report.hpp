// What the models read of a thread: its title and the start of its opening post, or else part of one reply.
#pragma once

#include <span>
#include <vector>

#include "defects/cues.hpp"
#include "text/reading.hpp"

namespace threadsift::defects {

// One sentence of a report.
struct Statement {
    std::int32_t post;  // or Excerpt::title
    std::span<const text::Token> tokens;
    float prominence;  // 1 near the start, where people say what is wrong; less further on
    bool headline;     // the title, or the first words where there is none
    std::vector<Cue> cues;
};

// Each block of a row has a length of its own, so that many words cannot drown a few cues.
enum class Block : std::uint8_t { words, headline, cues, near_cues, far_cues, parts, spelling, replies };
inline constexpr std::size_t block_count = 8;

// The tokens [first, last) of a statement.
struct Place {
    std::uint16_t statement = 0;
    std::uint16_t first = 0;
    std::uint16_t last = 0;
};

inline Place place_of(std::size_t statement, std::size_t first, std::size_t last) {
    return {static_cast<std::uint16_t>(statement), static_cast<std::uint16_t>(first), static_cast<std::uint16_t>(last)};
}

struct Term {
    Hash hash;
    Block block;
    Place place;
    Place partner;  // the other half of a pair of cues; else empty
};

// Points into the reading, which must outlive it.
struct Report {
    std::vector<Statement> statements;
    std::vector<Term> terms;
    text::Vector vector;  // empty in `fast`
};

Report read_opening(const text::Reading& reading);

// Adds pieces of the words' spelling, and the words of the first replies, which often name the part at fault.
inline constexpr std::size_t detail_replies = 3;
void add_detail(Report& opening, const text::Reading& reading);

// A reply, from just before one of its sentences. It has no vector, since that costs a run of the encoder.
Report read_reply(const text::Reading& reading, std::int32_t post, std::size_t sentence);
void add_vector(Report& reply, const text::Reading& reading);

Excerpt excerpt_of(const text::Reading& reading, const Report& report, Place place);

}  // namespace threadsift::defects
