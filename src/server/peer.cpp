#include "server/peer.hpp"

#ifdef __linux__

#include <optional>

#include <arpa/inet.h>
#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <unistd.h>

namespace threadsift::server {
namespace {

template <class Body>
struct Message {
    nlmsghdr header;
    Body body;
};

// The user who holds open the TCP socket between these ends (sock_diag(7)).
std::optional<uid_t> owner_of(const Address& own, const Address& other) {
    Message<inet_diag_req_v2> question{};
    question.header = {.nlmsg_len = sizeof question, .nlmsg_type = SOCK_DIAG_BY_FAMILY, .nlmsg_flags = NLM_F_REQUEST};
    const std::uint8_t family = own.host.contains(':') ? AF_INET6 : AF_INET;
    question.body = {.sdiag_family = family,
                     .sdiag_protocol = IPPROTO_TCP,
                     .id = {.idiag_sport = htons(own.port),
                            .idiag_dport = htons(other.port),
                            .idiag_cookie = {INET_DIAG_NOCOOKIE, INET_DIAG_NOCOOKIE}}};
    inet_pton(family, own.host.c_str(), question.body.id.idiag_src);
    inet_pton(family, other.host.c_str(), question.body.id.idiag_dst);

    const int kernel = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG);
    if (kernel < 0) return std::nullopt;
    Message<inet_diag_msg> answer{};
    const bool is_answered =
        send(kernel, &question, sizeof question, 0) > 0 && recv(kernel, &answer, sizeof answer, 0) > 0;
    close(kernel);
    // A socket that was closed has no inode, and reads as root's.
    if (!is_answered || answer.header.nlmsg_type != SOCK_DIAG_BY_FAMILY || answer.body.idiag_inode == 0)
        return std::nullopt;
    return answer.body.idiag_uid;
}

}  // namespace

bool is_from_stranger(const Request& request) {
    if (const auto user = owner_of(request.client, request.server)) return *user != 0 && *user != geteuid();
    // A kernel that does not know even the server's socket cannot tell.
    return owner_of(request.server, request.client).has_value();
}

}  // namespace threadsift::server

#else

bool threadsift::server::is_from_stranger(const Request& /*request*/) { return false; }

#endif
