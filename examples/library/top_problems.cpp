// top_problems WORKSPACE EXPORT imports a forum, analyses it, and prints its five worst problems as JSON.
#include <exception>
#include <iostream>

#include "app/verb.hpp"

int main(int count, char** words) try {
    if (count != 3) {
        std::cerr << "Usage: top_problems WORKSPACE EXPORT\n";
        return 2;
    }
    threadsift::app::Session session(words[1]);
    call(session, "import", {{"paths", words[2]}});
    call(session, "analyze", {{"profile", "fast"}});
    for (const threadsift::Json& problem : call(session, "problems", {{"limit", 5}})) std::cout << problem << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
