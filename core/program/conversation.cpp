#include "core/program/conversation.h"

#include "camscope/base/error.h"
#include "core/base/input_file.h"
#include "core/base/text.h"
#include "core/program/command.h"

#include <fmt/format.h>

namespace camscope::program {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t keptErrorBytes = 65536;
constexpr int maxBannerLines = 20;
constexpr auto momentToEnd = 500ms;

platform::ChildProcess start(const ProgramCommand& command) {
    const std::vector<std::string> words = splitCommand(command.line);
    try {
        return {words, command.folder};
    } catch (const std::system_error& failure) {
        throw Error(inQuotes(words.front()) + " cannot be started: " + failure.code().message());
    }
}

} // namespace

Conversation::Conversation(const ProgramCommand& command, std::chrono::milliseconds timeout,
                           Requests requests, std::function<void()> poll)
    : m_child(start(command)), m_timeout(timeout), m_requests(std::move(requests)), m_poll(std::move(poll)) {}

void Conversation::exchange() {
    m_poll();
    if (m_pipes.input.empty() && m_requests) {
        m_input.clear();
        if (!m_requests(m_input))
            m_requests = nullptr;
        m_pipes.input = m_input;
    }
    if (m_pipes.input.empty() && !m_requests)
        m_child.closeInput();
    m_child.exchange(m_pipes, 10ms);
    if (std::string& errors = m_pipes.errors; errors.size() > keptErrorBytes)
        errors.erase(0, errors.size() - keptErrorBytes);
}

std::optional<std::string_view> Conversation::awaitLine(Clock::time_point deadline) {
    std::string& output = m_pipes.output;
    while (true) {
        const std::size_t end = std::min(output.find('\n', m_lineStart), output.size());
        if (end - m_lineStart > InputFile::maxLineBytes)
            throw Error("the program wrote a line that is longer than the limit of 1 MiB");
        if (end < output.size() || (end > m_lineStart && m_child.hasOutputEnded())) {
            const std::string_view line =
                trimmed(std::string_view(output).substr(m_lineStart, end - m_lineStart));
            m_lineStart = std::min(end + 1, output.size());
            if (!line.empty())
                return line;
        } else if (m_child.hasOutputEnded() || Clock::now() > deadline) {
            return std::nullopt;
        } else {
            output.erase(0, std::exchange(m_lineStart, 0));
            exchange();
        }
    }
}

void Conversation::failForSilence() {
    if (!m_child.hasOutputEnded()) {
        throw Error(
            fmt::format("the program has written no line for {:g} s{}; if it is only slow, raise --timeout",
                        std::chrono::duration<double>(m_timeout).count(),
                        m_pipes.input.empty() ? "" : " and does not read its input"));
    }
    for (const auto deadline = Clock::now() + momentToEnd; !m_child.ending() && Clock::now() < deadline;)
        exchange();
    const auto ending = m_child.ending();
    throw Error(ending ? "the program ended with " + *ending : "the program closed its output");
}

std::string Conversation::firstLine() {
    std::string banner;
    for (int count = 0; count < maxBannerLines; ++count) {
        auto line = awaitLine(Clock::now() + m_timeout);
        if (!line)
            break;
        line->remove_prefix(line->starts_with("\uFEFF") ? 3 : 0);
        if (line->starts_with('{'))
            return std::string(*line);
        if (count == 0)
            banner = *line;
    }
    if (banner.empty())
        failForSilence();
    return banner;
}

std::string_view Conversation::nextLine() {
    if (const auto line = awaitLine(Clock::now() + m_timeout))
        return *line;
    failForSilence();
}

void Conversation::finish() {
    if (const auto line = awaitLine(Clock::now() + momentToEnd))
        throw Error("the program wrote more lines than it was asked for, such as " + inQuotes(*line) +
                    ", so its answers cannot be matched with frames. Print anything else to standard error");
}

std::string Conversation::withErrors(const std::string& cause) {
    constexpr std::size_t shownBytes = 400;
    m_child.exchange(m_pipes, 10ms);
    std::string_view tail = trimmed(m_pipes.errors);
    if (tail.size() > shownBytes) {
        tail.remove_prefix(tail.size() - shownBytes);
        if (const std::size_t end = tail.find('\n'); end < tail.size() - 1)
            tail.remove_prefix(end + 1);
    }
    std::string shown;
    while (!tail.empty()) {
        if (const std::string_view line = trimmed(takeUpTo(tail, "\n")); !line.empty())
            shown.append(shown.empty() ? ". Its standard error ends: " : " | ").append(printable(line));
    }
    return cause + shown;
}

} // namespace camscope::program
