// What a user's program is started with, and what it writes: a command, a first line and answers.
#include "core/base/text.h"
#include "core/formats/log/trace_reader.h"
#include "core/program/answer_reader.h"
#include "core/program/command.h"
#include "core/program/declaration.h"
#include "core/program/inputs.h"

#include "tests/fuzz/targets.h"

namespace camscope::fuzz {
namespace {

void readConversation(std::string_view input) {
    const std::string_view first = takeUpTo(input, "\n");
    attempt([&] { require(!program::splitCommand(first).empty(), "a command has a program", first); });
    const program::Declaration declaration = program::parseDeclaration(first);
    InputFile log = InputFile::ofBytes("frame,in.lag,in.player.x\n0,1,2\n");
    const Recording source = TraceReader(log, {}).read().recording;
    program::inputsFor(declaration, source, {});

    program::AnswerReader answers;
    while (!input.empty())
        attempt([&] { answers.add(takeUpTo(input, "\n")); });
    if (const FrameIndex count = answers.count(); count > 0)
        require(std::move(answers).finish(declaration.layout).frameCount == count, "each answer is a frame");
}

Seeds conversationSeeds(Samples /*samples*/) {
    return {
        R"({"parameters": {"on": true, "lag": {"default": 0.2, "min": 0, "max": 1, "help": "a"}}, "up": "z", "rate": 30}
{"frame": 4, "eye": [0, 2, 5], "look_at": {"x": 0, "y": 1, "z": 0}, "why": ["a \"b\"", "c"], "in.a": "d"}
{"eye": [0, 2, null], "look_at": {"x": 0, "y": 1, "z": 0}, "mode": "chase", "why": ""})",
        R"({"parameters": {}, "rig": "boss", "name": "A port"})", R"(python3 'a b.py' "c\"d" e\ f)"};
}

} // namespace

const FuzzTarget conversationTarget{"conversation", readConversation, conversationSeeds};

} // namespace camscope::fuzz
