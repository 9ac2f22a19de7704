// Sitemaps, and indexes of them.
#include <map>

#include <re2/re2.h>

#include "ingest/charset.hpp"
#include "ingest/crawl/site.hpp"
#include "ingest/html/post_text.hpp"
#include "ingest/unpack.hpp"

namespace threadsift::ingest {

bool is_sitemap(const Reply& reply) {
    static const RE2 root(R"(<(?:urlset|sitemapindex)[\s>])", RE2::Latin1);
    constexpr std::size_t head_bytes = 2048;
    const bool is_gzip = reply.body.starts_with("\x1f\x8b");
    return is_gzip || RE2::PartialMatch(std::string_view(reply.body).substr(0, head_bytes), root);
}

Listing read_sitemap(const Reply& reply, const Engine& engine, const std::string& folder) {
    static const RE2 entry(R"((?s)<(url|sitemap)(?:\s[^>]*)?>(.*?)</(?:url|sitemap)>)");
    static const RE2 location(R"(<loc>\s*(?:<!\[CDATA\[)?([^<\]]+))");
    static const RE2 modified(R"(<lastmod>\s*([^<\s]+))");
    const std::string text =
        read_or_miss(reply.address, [&] { return to_utf8(decompressed(reply.body, "it", page_bytes)); });
    Listing listing{.newest_first = false};
    std::map<std::string, std::size_t> places;
    std::string kind;
    for (std::string_view rest = text, fields; RE2::FindAndConsume(&rest, entry, &kind, &fields);) {
        std::string link;
        std::string time;
        RE2::PartialMatch(fields, location, &link);
        RE2::PartialMatch(fields, modified, &time);
        const auto address = parse_address(decode_entities(link));
        if (!address) continue;
        if (kind == "sitemap") {
            listing.others.push_back(address->text());
        } else if (const auto key = thread_key(engine, address->text()); key && address->target.starts_with(folder)) {
            // Each page of a thread may have an entry.
            const auto [place, is_new] = places.emplace(*key, listing.leads.size());
            if (is_new)
                listing.leads.push_back({{.key = *key, .address = first_page_address(engine, address->text())}});
            Lead& lead = listing.leads[place->second];
            lead.active = std::max(lead.active, parse_time(time));
            // A bare date will not change with a later post of the same day.
            const bool may_hide_change =
                lead.active && !time.contains('T') && *lead.active + 2 * seconds_per_day > reply.time();
            lead.stamp += may_hide_change ? time + format_time(reply.time()) : time;
        }
    }
    return listing;
}

}  // namespace threadsift::ingest
