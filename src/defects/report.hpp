// What is read of a thread: its title and the start of its opening post, or else a later part of a post.
#pragma once

#include <span>
#include <vector>

#include "text/reading.hpp"

namespace threadsift::defects {

// One sentence of a report.
struct Statement {
    std::int32_t post;  // or Excerpt::title
    std::span<const text::Token> tokens;
    float prominence;  // 1 near the start, where people say what is wrong; less further on
    bool headline;     // the title, or the first words where there is none
};

// Each block of a row has a length of its own, so that many words cannot drown a short title.
enum class Block : std::uint8_t { words, headline, spelling, replies };
inline constexpr std::size_t block_count = 4;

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
};

// Points into the reading, which must outlive it.
struct Report {
    std::vector<Statement> statements;

    // What the reader says of it.
    text::Verdicts verdicts;
    Excerpt subject;
    Excerpt failure;
    text::Vector fault;
    text::Vector vector;  // empty in `fast`

    std::vector<Term> terms;  // only users' own models need them: see terms.hpp
};

// The thread's rating, if it has one, is weighed in.
Report read_opening(const text::Reading& reading);

// One sentence of a post, with those around it. Nothing if the small reader is sure that they tell of no danger.
std::optional<Report> read_around(const text::Reading& reading, std::int32_t post, std::size_t sentence);

// Whether these tokens of the post hold some of the excerpt.
bool holds(std::int32_t post, std::span<const text::Token> tokens, const Excerpt& excerpt);

Excerpt excerpt_of(const text::Reading& reading, const Report& report, Place place);

}  // namespace threadsift::defects
