// What one post says in so many words, for the rules of verdict.cpp.
#pragma once

#include <initializer_list>
#include <optional>

#include "solved/conversation.hpp"

namespace threadsift::solved {

// How much a turn says from the token `from` on: its words that are not function words, courtesies or part of a cue.
// A named cause, code or a link counts as an explanation.
std::size_t substance(const Turn& turn, std::uint32_t from = 0);
inline constexpr std::size_t least_explanation = 3;
inline constexpr std::size_t longest_remark = 12;

// Whether a turn's last word on how things stand, from the token `from` on, is that they are fixed.
bool says_fixed(const Turn& turn, std::uint32_t from = 0);

bool says_any(const Turn& turn, std::initializer_list<Hash> words);
bool says_pair(const Turn& turn, Hash first, Hash second);

// "It is cutting out again", but not "thanks again".
bool says_again(const Turn& turn);

bool asks(const Turn& turn);

// Short, without a question and without a "but".
bool is_plain_remark(const Turn& turn);

// A title such as "[Solved] No sound" or "No sound - FIXED".
bool is_tagged_solved(const text::Passage& title);

// The token at which an opening post turns from the question to news of a fix: "Edit:", or "Solved:".
std::optional<std::uint32_t> start_of_news(const text::Passage& passage, std::span<const CueMatch> cues);

}  // namespace threadsift::solved
