// The one view of a thread that every model gets: it is tokenised once, and encoded once if any model asks.
#pragma once

#include <optional>
#include <vector>

#include "core/analysis.hpp"
#include "core/thread.hpp"
#include "text/encoder.hpp"
#include "text/passage.hpp"
#include "text/source_traits.hpp"

namespace threadsift::text {

// Points into the thread, which must outlive it. For one thread of execution at a time.
class Reading {
public:
    // `encoder` is that of `best`, or null in `fast`. `stored` is the thread's vector from an earlier run, or empty.
    // `traits` are those of its source, which must outlive it, or null where the thread is read alone.
    explicit Reading(const Thread& thread, const Encoder* encoder = nullptr, Vector stored = {},
                     const SourceTraits* traits = nullptr);

    const Thread& thread;
    const Encoder* const encoder;
    const SourceTraits* const traits;
    const Passage title;
    const std::vector<Passage> posts;

    // `post` may be Excerpt::title.
    const Passage& passage(std::int32_t post) const { return post == Excerpt::title ? title : posts[post]; }

    // The reader of this profile.
    const Encoder& reader() const { return encoder != nullptr ? *encoder : Encoder::of(Profile::fast); }

    // The text of the title or a post with quotes, links and boilerplate turned into spaces, so that offsets hold.
    std::string own_text(std::int32_t post) const;

    // What the reader makes of the title and the start of the opening post. The small reader looks first, and the
    // large one reads less of an opening in which that finds no danger, and least where it finds no defect.
    const Encoding& encoding() const;

    // Frees it, for a reading that is kept long.
    void drop_encoding() { encoding_.reset(); }

    // False when the opening is in another language. The small reader has had more practice at this, and decides in
    // both profiles.
    bool is_english() const { return glance().is_english; }

    // Whether a token of the opening post is among those that the small reader got.
    bool is_in_opening(const Token& token) const;

    // The opening's meaning, rounded as the store keeps it. Only in `best`.
    const Vector& vector() const;

    // The first piece of a token of the title or the opening post; none if the reader did not get it.
    std::optional<std::size_t> piece_of(std::int32_t post, const Token& token) const;

private:
    // What the small reader found in the opening.
    struct Glance {
        bool is_english;
        std::uint32_t end;  // of its last piece
        Verdicts verdicts;
    };
    const Glance& glance() const;

    mutable Vector vector_;
    mutable std::optional<Encoding> encoding_;
    mutable std::optional<Glance> glance_;
};

// Changes whenever Reading::vector() would.
Hash vector_stamp(const Thread& thread);

// One signed byte for each dimension, as the store keeps a vector.
std::string pack_vector(std::span<const float> vector);
Vector unpack_vector(std::string_view packed);

}  // namespace threadsift::text
