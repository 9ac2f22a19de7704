// What the `best` profile adds: the encoder's view of the opening, whose vector is there already, and of the start
// of the few replies whose role is most in doubt. Encoding the others as well measured no better.
#pragma once

#include <vector>

#include "solved/conversation.hpp"
#include "solved/judgement.hpp"

namespace threadsift::solved {

// For each turn its vector, or an empty one. The reading needs its encoder.
std::vector<text::Vector> second_look(const Conversation& conversation, const Judgement& judgement);

}  // namespace threadsift::solved
