// The signs that two forms name one thing. Each needs a likeness of shape or of use, and a closeness in meaning.
#pragma once

#include <span>
#include <vector>

#include "features/forms.hpp"

namespace threadsift::features {

struct Link {
    static constexpr float certain = 2;  // the two differ in spelling alone

    std::uint32_t other;
    float strength;
};

// By the encoder where both have its vector, else by the word vectors.
float closeness(const Form& one, const Form& other);

// For each form, its links to commoner ones.
std::vector<std::vector<Link>> find_links(std::span<const Form> forms, const Knowledge& knowledge);

}  // namespace threadsift::features
