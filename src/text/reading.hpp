// The one view of a thread that every model gets: it is tokenised once, and encoded once if any model asks.
#pragma once

#include <optional>
#include <vector>

#include "core/analysis.hpp"
#include "core/thread.hpp"
#include "text/encoder.hpp"
#include "text/passage.hpp"

namespace threadsift::text {

// Points into the thread, which must outlive it. For one thread of execution at a time.
class Reading {
public:
    // `encoder` is null in the `fast` profile. `stored` is the thread's vector from an earlier run, or empty.
    explicit Reading(const Thread& thread, const Encoder* encoder = nullptr, Vector stored = {});

    const Thread& thread;
    const Encoder* const encoder;
    const Passage title;
    const std::vector<Passage> posts;

    // `post` may be Excerpt::title.
    const Passage& passage(std::int32_t post) const { return post == Excerpt::title ? title : posts[post]; }

    // False when the opening is plainly in another language.
    bool is_english() const;

    // The meaning of the title and the start of the opening post, rounded as the store keeps it. Needs the encoder.
    const Vector& vector() const;

    // The state of one token of the title or the opening post in its context; empty past the encoder's reach.
    // States are not stored, so the first call encodes the opening even where its vector is known.
    std::span<const float> state_of(std::int32_t post, const Token& token) const;

private:
    const Encoding& encoding() const;

    mutable Vector vector_;
    mutable std::optional<Encoding> encoding_;
};

// Changes whenever Reading::vector() would.
Hash vector_stamp(const Thread& thread);

// One signed byte for each dimension, as the store keeps a vector.
std::string pack_vector(std::span<const float> vector);
Vector unpack_vector(std::string_view packed);

}  // namespace threadsift::text
