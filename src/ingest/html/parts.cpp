#include <algorithm>
#include <array>

#include "ingest/html/node_text.hpp"

namespace threadsift::ingest {
namespace {

constexpr std::array quote_classes{"quote"_hash,      "Quote"_hash,        "quotebox"_hash,    "quotecontent"_hash,
                                   "quotemain"_hash,  "bbcode_quote"_hash, "bbCodeQuote"_hash, "bb-quote"_hash,
                                   "blockquote"_hash, "gmail_quote"_hash,  "UserQuote"_hash};
constexpr std::array code_classes{"codecontent"_hash, "codemain"_hash, "bbc_code"_hash, "bbcode_code"_hash};
constexpr std::array attachment_classes{"attachment"_hash, "lightbox-wrapper"_hash, "inline-attachment"_hash,
                                        "ipsAttachLink"_hash};
constexpr std::array noise_classes{
    // Signatures.
    "signature"_hash, "Signature"_hash, "UserSignature"_hash, "signaturecontainer"_hash, "postsignature"_hash,
    "post-signature"_hash, "message-signature"_hash, "user-signature"_hash, "gmail_signature"_hash, "sig"_hash,
    // The headings of quotes and of code, and their controls.
    "quoteheader"_hash, "quotetitle"_hash, "quotetop"_hash, "codeheader"_hash, "codetitle"_hash, "codetop"_hash,
    "bbcode_postedby"_hash, "bbcode_description"_hash, "bbCodeBlock-title"_hash, "bbCodeBlock-expandLink"_hash,
    "attribution"_hash, "quoteExpand"_hash, "ipsQuote_citation"_hash, "QuoteAuthor"_hash, "quote-controls"_hash,
    // Link previews, notes of edits, and text for screen readers.
    "bbCodeBlock--unfurl"_hash, "lastedited"_hash, "postedit"_hash, "sr-only"_hash, "adsbygoogle"_hash};

bool has_class_among(std::string_view classes, std::span<const Hash> wanted) {
    return any_word(classes, [&](std::string_view word) { return std::ranges::contains(wanted, hash_word(word)); });
}

bool is_smiley(const Node& image) {
    const auto says_so = [](std::string_view text) {
        return std::ranges::any_of(std::array{"emoji", "smil", "Smil", "emoticon", "avatar", "icon"},
                                   [&](const char* sign) { return text.contains(sign); });
    };
    return says_so(image.attribute("class")) || says_so(image.attribute("src")) ||
           image.attribute("alt").starts_with(':') || image.find_attribute("data-emoticon") != nullptr;
}

bool heads_a_quote(const Node& element) {
    const Node* above = element.parent();
    if (above == nullptr) return false;
    if (element.tag != "cite"_hash) return element.attribute("class") == "title" && above->tag == "aside"_hash;
    return above->tag == "blockquote"_hash || (above->parent() != nullptr && above->parent()->tag == "blockquote"_hash);
}

}  // namespace

bool is_unseen(const Node& element) {
    static constexpr std::array tags{"script"_hash, "style"_hash,  "head"_hash,
                                     "button"_hash, "select"_hash, "textarea"_hash};
    return std::ranges::contains(tags, element.tag);
}

Part usual_part(const Node& element) {
    if (is_unseen(element) || element.tag == "noscript"_hash || heads_a_quote(element)) return Part::noise;
    if (const std::string_view classes = element.attribute("class"); !classes.empty()) {
        if (has_class_among(classes, noise_classes)) return Part::noise;
        if (has_class_among(classes, quote_classes)) return Part::quote;
        if (has_class_among(classes, code_classes)) return Part::code;
        if (has_class_among(classes, attachment_classes)) return Part::attachment;
    }
    switch (element.tag) {
        case "blockquote"_hash:
            return Part::quote;
        case "pre"_hash:
            return Part::code;
        case "img"_hash:
            return is_smiley(element) ? Part::words : Part::attachment;
        case "video"_hash:
        case "audio"_hash:
        case "iframe"_hash:
            return Part::attachment;
        default:
            return Part::words;
    }
}

}  // namespace threadsift::ingest
